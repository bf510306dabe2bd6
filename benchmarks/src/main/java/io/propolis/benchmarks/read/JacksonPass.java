package io.propolis.benchmarks.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.propolis.benchmarks.data.DataSet;
import io.propolis.core.type.Kind;
import java.io.IOException;
import java.nio.file.Path;

/** Reads a file with Jackson's streaming parser, and nothing of Hive. */
public final class JacksonPass implements Pass {
  private final JsonFactory factory =
      new JsonFactoryBuilder()
          .enable(com.fasterxml.jackson.core.StreamReadFeature.USE_FAST_DOUBLE_PARSER)
          .build();
  private final Path file;
  private final Shape row;

  public JacksonPass(DataSet data, Path file, int[] columns) {
    this.file = file;
    this.row = Shape.of(data, columns);
  }

  @Override
  public long run(boolean fullDigest) throws IOException {
    Digest digest = new Digest(fullDigest);
    long sum = 0;
    try (JsonParser json = factory.createParser(file.toFile())) {
      while (json.nextToken() != null) {
        sum += value(json, row, digest);
      }
    }
    return sum;
  }

  private static long value(JsonParser json, Shape shape, Digest digest) throws IOException {
    long sum = 0;
    switch (shape.kind) {
      case BOOLEAN:
        return Digest.of(json.getBooleanValue() ? 1 : 0);
      case INT:
      case BIGINT:
        return Digest.of(json.getLongValue());
      case DOUBLE:
        return Digest.of(json.getDoubleValue());
      case DECIMAL:
        return Digest.of(json.getDecimalValue().movePointRight(2).longValue());
      case DATE:
      case TIMESTAMP:
        return shape.time(json.getText());
      case STRING:
        return digest.of(json.getText());
      case ARRAY:
        while (json.nextToken() != JsonToken.END_ARRAY) {
          sum = Digest.next(sum, value(json, shape.children[0], digest));
        }
        return sum;
      default:
        for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
          json.nextToken();
          Shape child = shape.kind == Kind.MAP ? shape.children[1] : shape.fields.get(key);
          if (child == null) {
            json.skipChildren();
          } else {
            sum +=
                shape.kind == Kind.MAP
                    ? Digest.entry(digest.of(key), value(json, child, digest))
                    : Digest.field(child.index, value(json, child, digest));
          }
        }
        return sum;
    }
  }
}
