package io.propolis.it.greenplum;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.security.PrivilegedExceptionAction;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.greenplum.pxf.api.OneField;
import org.greenplum.pxf.api.OneRow;
import org.greenplum.pxf.api.error.BadRecordException;
import org.greenplum.pxf.api.model.Accessor;
import org.greenplum.pxf.api.model.Fragment;
import org.greenplum.pxf.api.model.Fragmenter;
import org.greenplum.pxf.api.model.InputStreamHandler;
import org.greenplum.pxf.api.model.OutputFormat;
import org.greenplum.pxf.api.model.Plugin;
import org.greenplum.pxf.api.model.Resolver;

/** Serves one segment's request, calling the plugins in the order that an agent does. */
public final class SimulatedAgent {
  private final Map<String, String> plugins;
  private final HeaderContext context;

  /**
   * Takes the profile's class names by their element, the request's headers, and the server's
   * settings.
   */
  public SimulatedAgent(
      Map<String, String> plugins, Map<String, String> headers, Map<String, String> server)
      throws IOException {
    // An agent loads its server's files as resources, which rank lower than what a program sets.
    Configuration files = new Configuration(false);
    server.forEach(files::set);
    ByteArrayOutputStream site = new ByteArrayOutputStream();
    files.writeXml(site);
    Configuration conf = new Configuration();
    conf.addResource(new ByteArrayInputStream(site.toByteArray()), "server-site.xml");
    this.plugins = plugins;
    this.context = new HeaderContext(headers, conf);
  }

  private <T extends Plugin> T plugin(String element, Class<T> type)
      throws ReflectiveOperationException {
    T plugin = Class.forName(plugins.get(element)).asSubclass(type).getConstructor().newInstance();
    plugin.setRequestContext(context);
    plugin.afterPropertiesSet();
    return plugin;
  }

  /**
   * Gives byte arrays that would be sent as they are, or each row's values, or a bad row's message.
   */
  public List<Object> read() throws Exception {
    return user().doAs((PrivilegedExceptionAction<List<Object>>) this::readFragments);
  }

  public void write(InputStream body) throws Exception {
    user().doAs((PrivilegedExceptionAction<Boolean>) () -> writeStream(body));
  }

  /**
   * Under Kerberos an agent always acts as a proxy: for the database's role, or else for itself.
   */
  private UserGroupInformation user() throws IOException {
    Configuration conf = context.getConfiguration();
    String principal = conf.get("pxf.service.kerberos.principal");
    if (principal == null) {
      return UserGroupInformation.getCurrentUser();
    }
    UserGroupInformation.setConfiguration(conf);
    UserGroupInformation login =
        UserGroupInformation.loginUserFromKeytabAndReturnUGI(
            principal, conf.get("pxf.service.kerberos.keytab"));
    if (conf.getBoolean("pxf.service.user.impersonation", true)) {
      return UserGroupInformation.createProxyUser(context.header("USER"), login);
    }
    UserGroupInformation itself = UserGroupInformation.createProxyUser(login.getUserName(), login);
    itself.setAuthenticationMethod(UserGroupInformation.AuthenticationMethod.KERBEROS);
    return itself;
  }

  private List<Object> readFragments() throws Exception {
    List<Fragment> fragments = plugin("fragmenter", Fragmenter.class).getFragments();
    List<Object> sent = new ArrayList<>();
    for (int i = context.getSegmentId(); i < fragments.size(); i += context.getTotalSegments()) {
      context.moveTo(fragments.get(i).getSourceName(), fragments.get(i).getMetadata());
      Accessor accessor = plugin("accessor", Accessor.class);
      Resolver resolver = plugin("resolver", Resolver.class);
      boolean passesThrough = context.getOutputFormat() == OutputFormat.TEXT;
      try {
        for (boolean more = accessor.openForRead(); more; ) {
          more = sendNext(accessor, resolver, passesThrough, sent);
        }
      } finally {
        accessor.closeForRead();
      }
    }
    return sent;
  }

  /**
   * For a sample, an agent cuts bytes at line feeds, and waits for the end of a line that has none.
   */
  private byte[] lines(byte[] chunk) {
    if (context.getStatsSampleRatio() > 0) {
      throw new IllegalStateException("An agent would cut this chunk into lines");
    }
    return chunk;
  }

  private boolean sendNext(
      Accessor accessor, Resolver resolver, boolean passesThrough, List<Object> sent)
      throws Exception {
    try {
      OneRow row = accessor.readNextObject();
      if (row != null) {
        List<OneField> fields = resolver.getFields(row);
        sent.add(
            passesThrough && fields.get(0).val instanceof String
                ? (fields.get(0).val + "\n").getBytes(UTF_8)
                : passesThrough
                    ? lines((byte[]) requireNonNull(fields.get(0).val))
                    : fields.stream().map(field -> field.val).collect(toList()));
      }
      return row != null;
    } catch (BadRecordException | EOFException e) {
      if (passesThrough) {
        throw new IllegalStateException("An agent would put a line of CSV into the stream", e);
      }
      return sent.add(e.getMessage());
    }
  }

  private boolean writeStream(InputStream body) throws Exception {
    Accessor accessor = plugin("accessor", Accessor.class);
    Resolver resolver = plugin("resolver", Resolver.class);
    if (context.getOutputFormat() != OutputFormat.TEXT
        || !resolver.getClass().isAnnotationPresent(InputStreamHandler.class)) {
      throw new IllegalStateException("An agent would not hand over the stream");
    }
    try {
      for (boolean more = accessor.openForWrite(); more; ) {
        more =
            accessor.writeNextObject(
                resolver.setFields(
                    Collections.singletonList(new OneField(17, new DataInputStream(body)))));
      }
    } finally {
      accessor.closeForWrite();
    }
    return true;
  }
}
