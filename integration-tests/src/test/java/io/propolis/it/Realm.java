package io.propolis.it;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.minikdc.MiniKdc;
import org.apache.hadoop.security.UserGroupInformation;

/** A Kerberos realm in the tests' JVM. Once it is started, HDFS and the cluster demand it. */
final class Realm {
  /** All the servers run as this one, which may act for anyone. */
  static final String SERVICE = "hive/localhost@EXAMPLE.COM";

  static final String AGENT = "pxf/localhost@EXAMPLE.COM";

  private static final Map<String, String> SETTINGS = new HashMap<>();

  private Realm() {}

  static Path keytab() {
    return Project.WORK.resolve("realm/keytab");
  }

  static void start() throws Exception {
    MiniKdc kdc = new MiniKdc(MiniKdc.createConf(), Project.freshFolder("realm").toFile());
    kdc.start();
    kdc.createPrincipal(keytab().toFile(), "hive/localhost", "pxf/localhost", "HTTP/localhost");
    for (String server : List.of("dfs.namenode", "dfs.datanode")) {
      SETTINGS.putAll(
          Map.of(
              server + ".kerberos.principal",
              SERVICE,
              server + ".keytab.file",
              keytab().toString()));
    }
    for (String server :
        List.of(
            "yarn.resourcemanager", "yarn.nodemanager", "hive.server2.authentication.kerberos")) {
      SETTINGS.putAll(
          Map.of(server + ".principal", SERVICE, server + ".keytab", keytab().toString()));
    }
    SETTINGS.putAll(
        Project.settings(
            """
            hadoop.security.authentication=kerberos
            hadoop.security.auth_to_local=RULE:[1:$1] RULE:[2:$1] DEFAULT
            dfs.block.access.token.enable=true
            dfs.data.transfer.protection=authentication
            ignore.secure.ports.for.testing=true
            dfs.web.authentication.kerberos.principal=HTTP/localhost@EXAMPLE.COM
            hive.server2.authentication=KERBEROS
            hive.server2.enable.doAs=true
            hive.metastore.sasl.enabled=true
            hive.metastore.kerberos.principal=%s
            hive.metastore.kerberos.keytab.file=%s
            """
                .formatted(SERVICE, keytab())));
    for (String user : List.of("hive", "pxf")) {
      SETTINGS.putAll(
          Map.of(
              "hadoop.proxyuser." + user + ".hosts",
              "*",
              "hadoop.proxyuser." + user + ".groups",
              "*"));
    }
    Configuration conf = new Configuration();
    SETTINGS.forEach(conf::set);
    UserGroupInformation.setConfiguration(conf);
    UserGroupInformation.loginUserFromKeytab(SERVICE, keytab().toString());
  }

  /** None, unless the realm is started. */
  static Map<String, String> settings() {
    return SETTINGS;
  }
}
