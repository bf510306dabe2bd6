package io.propolis.benchmarks.kernel;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import io.propolis.core.json.JsonScanner;
import io.propolis.core.json.PlainJson;
import io.propolis.core.table.Limits;
import io.propolis.core.table.TableProperties;
import io.propolis.core.text.ByteSink;
import io.propolis.core.text.Digits;
import io.propolis.core.text.Utf8;
import io.propolis.core.time.IsoTimeParser;
import io.propolis.core.write.JsonText;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.time.LocalDate;
import java.util.Collections;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The loops over bytes, each beside a peer: the library call that a program would otherwise make.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(Samples.COUNT)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class Kernels {
  private final Samples numbers =
      Samples.of(random -> Long.toString(random.nextLong() >>> (5 + random.nextInt(58))));
  private final Samples dates =
      Samples.of(random -> LocalDate.ofEpochDay(random.nextInt(30_000)).toString());
  private final Samples texts = Samples.of(Samples::sentence);
  private final Samples objects =
      Samples.of(
          random ->
              "{\"id\":"
                  + random.nextInt()
                  + ",\"tags\":[\""
                  + Samples.sentence(random)
                  + "\",null],\"at\":{\"x\":"
                  + random.nextFloat()
                  + "}}");
  private final long[] cents = new Random(1).longs(Samples.COUNT, 0, 10_000_000).toArray();
  private final JsonScanner scanner =
      new JsonScanner(Limits.of(new TableProperties(Collections.emptyMap())));
  private final JsonFactory jackson = new JsonFactory();
  private final CharsetDecoder decoder = UTF_8.newDecoder();
  private final CharBuffer characters = CharBuffer.allocate(Samples.MAX_LENGTH);
  private final ByteSink out = new ByteSink();
  private final JsonText json = new JsonText(false);

  @Benchmark
  public int skipObject() {
    scanner.reset(objects.bytes, objects.length());
    for (int i = 0; i < Samples.COUNT; i++) {
      scanner.skipValue();
    }
    return scanner.position();
  }

  @Benchmark
  public long skipObjectPeer() throws IOException {
    try (JsonParser parser = jackson.createParser(objects.bytes, 0, objects.length())) {
      while (parser.nextToken() != null) {
        parser.skipChildren();
      }
      return parser.currentLocation().getByteOffset();
    }
  }

  @Benchmark
  public long parseInteger() {
    return numbers.sum(
        (bytes, start, length) -> Digits.parse(bytes, start, PlainJson.afterDigits(bytes, start)));
  }

  @Benchmark
  public long parseIntegerPeer() {
    return numbers.sum(
        (bytes, start, length) -> Long.parseLong(new String(bytes, start, length, ISO_8859_1)));
  }

  @Benchmark
  public long parseDate() {
    return dates.sum((bytes, start, length) -> IsoTimeParser.plainDate(bytes, start));
  }

  @Benchmark
  public long parseDatePeer() {
    return dates.sum(
        (bytes, start, length) ->
            LocalDate.parse(new String(bytes, start, length, ISO_8859_1)).toEpochDay());
  }

  @Benchmark
  public long checkUtf8() {
    return texts.sum((bytes, start, length) -> Utf8.isValid(bytes, start, length) ? 1 : 0);
  }

  @Benchmark
  public long checkUtf8Peer() {
    return texts.sum(
        (bytes, start, length) -> {
          characters.clear();
          return decoder
                  .reset()
                  .decode(ByteBuffer.wrap(bytes, start, length), characters, true)
                  .isError()
              ? 0
              : 1;
        });
  }

  @Benchmark
  public int printDecimal() {
    out.reset();
    for (long unscaled : cents) {
      Digits.writeDecimal(unscaled, 2, out);
    }
    return out.length();
  }

  @Benchmark
  public int printDecimalPeer() {
    out.reset();
    for (long unscaled : cents) {
      out.writeAscii(BigDecimal.valueOf(unscaled, 2).toPlainString());
    }
    return out.length();
  }

  @Benchmark
  public long printString() {
    json.start();
    return texts.sum((bytes, start, length) -> json.string(bytes, start, length) ? 1 : 0);
  }

  @Benchmark
  public int printStringPeer() throws IOException {
    out.reset();
    try (JsonGenerator generator = jackson.createGenerator(out)) {
      for (int i = 0; i < Samples.COUNT; i++) {
        generator.writeUTF8String(texts.bytes, texts.starts[i], texts.lengthOf(i));
      }
    }
    return out.length();
  }
}
