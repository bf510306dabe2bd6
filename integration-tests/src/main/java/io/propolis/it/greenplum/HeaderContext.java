package io.propolis.it.greenplum;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.greenplum.pxf.api.model.GreenplumCSV;
import org.greenplum.pxf.api.model.OutputFormat;
import org.greenplum.pxf.api.model.RequestContext;
import org.greenplum.pxf.api.utilities.ColumnDescriptor;
import org.greenplum.pxf.api.utilities.FragmentMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The context that an agent makes of a request's decoded headers, named here without their X-GP-
 * prefix.
 */
final class HeaderContext extends RequestContext {
  private final Map<String, String> headers;
  private final Configuration conf;
  private OutputFormat format;
  private String source;
  private @Nullable FragmentMetadata fragment;
  private @Nullable Object metadata;

  HeaderContext(Map<String, String> headers, Configuration conf) {
    this.headers = headers;
    this.conf = conf;
    this.format = OutputFormat.valueOf(header("FORMAT"));
    this.source = header("DATA-DIR");
  }

  String header(String name) {
    return requireNonNull(headers.get(name), name);
  }

  private int number(String name) {
    return Integer.parseInt(header(name));
  }

  void moveTo(String sourceName, FragmentMetadata next) {
    source = sourceName;
    fragment = next;
  }

  @Override
  public String getDataSource() {
    return source;
  }

  @Override
  public String getProfile() {
    return header("OPTIONS-PROFILE").toLowerCase(Locale.ROOT);
  }

  @Override
  public @Nullable String getProfileScheme() {
    return headers.get("PROFILE-SCHEME");
  }

  @Override
  public float getStatsSampleRatio() {
    return Float.parseFloat(headers.getOrDefault("OPTIONS-STATS_SAMPLE_RATIO", "0"));
  }

  @Override
  public String getServerName() {
    return "default";
  }

  @Override
  public Configuration getConfiguration() {
    return conf;
  }

  @Override
  public Map<String, String> getOptions() {
    Map<String, String> options = new HashMap<>();
    headers.forEach(
        (name, value) -> {
          if (name.matches("OPTIONS-(?!(PROFILE|SERVER|FORMAT)$).*")) {
            options.put(name.substring("OPTIONS-".length()).toLowerCase(Locale.ROOT), value);
          }
        });
    return options;
  }

  @Override
  public List<ColumnDescriptor> getTupleDescription() {
    return IntStream.range(0, number("ATTRS")).mapToObj(this::column).collect(toList());
  }

  private ColumnDescriptor column(int index) {
    return new ColumnDescriptor() {
      @Override
      public String columnName() {
        return header("ATTR-NAME" + index);
      }

      @Override
      public int columnTypeCode() {
        return number("ATTR-TYPECODE" + index);
      }

      @Override
      public String columnTypeName() {
        return header("ATTR-TYPENAME" + index);
      }

      @Override
      public Integer @Nullable [] columnTypeModifiers() {
        String prefix = "ATTR-TYPEMOD" + index + "-";
        return headers.containsKey(prefix + "COUNT")
            ? IntStream.range(0, number(prefix + "COUNT"))
                .mapToObj(i -> number(prefix + i))
                .toArray(Integer[]::new)
            : null;
      }

      @Override
      public boolean isProjected() {
        return !headers.containsKey("ATTRS-PROJ-IDX")
            || Arrays.asList(header("ATTRS-PROJ-IDX").split(",", -1))
                .contains(String.valueOf(index));
      }
    };
  }

  @Override
  public @Nullable String getFilterString() {
    return headers.get("FILTER");
  }

  @Override
  public OutputFormat getOutputFormat() {
    return format;
  }

  @Override
  public void setOutputFormat(OutputFormat changed) {
    format = changed;
  }

  @Override
  public @Nullable String getFormat() {
    return headers.get("OPTIONS-FORMAT");
  }

  /** CSV with its defaults. */
  @Override
  public GreenplumCSV getGreenplumCSV() {
    return new GreenplumCSV() {
      @Override
      public String getValueOfNull() {
        return "";
      }

      @Override
      public char getQuote() {
        return '"';
      }

      @Override
      public Character getEscape() {
        return '"';
      }

      @Override
      public String getNewline() {
        return "\n";
      }

      @Override
      public Character getDelimiter() {
        return ',';
      }
    };
  }

  @Override
  public Charset getDataEncoding() {
    return getDatabaseEncoding();
  }

  @Override
  public Charset getDatabaseEncoding() {
    return Charset.forName(header("DATABASE-ENCODING"));
  }

  @Override
  public int getTotalSegments() {
    return number("SEGMENT-COUNT");
  }

  @Override
  public int getSegmentId() {
    return number("SEGMENT-ID");
  }

  @Override
  public String getTransactionId() {
    return header("XID");
  }

  @Override
  public int getGpCommandCount() {
    return number("COMMAND-COUNT");
  }

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public <T extends FragmentMetadata> T getFragmentMetadata() {
    return (T) requireNonNull(fragment);
  }

  @Override
  public @Nullable Object getMetadata() {
    return metadata;
  }

  @Override
  public void setMetadata(Object value) {
    metadata = value;
  }
}
