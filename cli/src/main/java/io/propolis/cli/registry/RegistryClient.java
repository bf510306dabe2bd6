package io.propolis.cli.registry;

import static java.util.Objects.requireNonNull;

import io.propolis.avro.datum.DatumException;
import io.propolis.avro.datum.JsonTree;
import io.propolis.cli.console.Failure;
import io.propolis.cli.console.Terminal;
import io.propolis.core.table.Limits;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * Asks a registry for JSON. No error quotes an answer, as a server may repeat the request in it.
 */
final class RegistryClient {
  private static final Set<Integer> ABSENT = Set.of(404, 405, 501);
  private static final long FIRST_PAUSE_MILLIS = 250;
  private static final long MAX_PAUSE_MILLIS = 60_000;

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final String base;
  private final @Nullable String authorization;
  private final Duration timeout;
  private final int retries;

  RegistryClient(String url, @Nullable String authorization, Duration timeout, int retries) {
    this.base = checked(url);
    this.authorization = authorization;
    this.timeout = timeout;
    this.retries = retries;
  }

  private static String checked(String url) {
    if (url.contains("@") || url.contains("?")) {
      throw new Failure("the URL cannot hold credentials or a query. " + Credentials.ADVICE);
    }
    try {
      HttpRequest.newBuilder(URI.create(url));
      return url.replaceFirst("/+$", "");
    } catch (IllegalArgumentException e) {
      throw new Failure("the URL must be like https://host:8081");
    }
  }

  String base() {
    return base;
  }

  /** Gives what {@link JsonTree} does, or null if the registry has no such thing. */
  @Nullable Object get(String path) {
    try {
      HttpResponse<String> answer = send(path);
      int status = answer.statusCode();
      if (ABSENT.contains(status)) {
        return null;
      }
      if (status != 200) {
        throw failure(
            path,
            "the status is "
                + status
                + (status == 401 || status == 403
                    ? ". " + Credentials.ADVICE
                    : status / 100 == 3 ? ", and redirects are not followed" : ""));
      }
      return new JsonTree(Limits.DEFAULT).parse(answer.body());
    } catch (DatumException e) {
      throw failure(path, e.problem());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw failure(path, "interrupted");
    }
  }

  Failure failure(String path, String problem) {
    return new Failure(base + path + ": " + problem);
  }

  private HttpResponse<String> send(String path) throws InterruptedException {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(base + path))
            .header("Accept", "application/vnd.schemaregistry.v1+json, application/json");
    if (authorization != null) {
      request.header("Authorization", authorization);
    }
    for (int attempt = 0; ; attempt++) {
      long pause = FIRST_PAUSE_MILLIS << Math.min(attempt, 8);
      String problem;
      // The request's own time-out would not cover a body that stalls.
      CompletableFuture<HttpResponse<String>> pending =
          http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString());
      try {
        HttpResponse<String> answer = pending.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        int status = answer.statusCode();
        if (ABSENT.contains(status) || (status < 500 && status != 408 && status != 429)) {
          return answer;
        }
        problem = "the status is " + status;
        pause =
            answer
                .headers()
                .firstValue("Retry-After")
                .filter(seconds -> seconds.matches("[0-9]{1,9}"))
                .map(seconds -> 1000 * Long.parseLong(seconds))
                .orElse(pause);
      } catch (TimeoutException e) {
        pending.cancel(true);
        problem = "no answer in " + Terminal.count(timeout.toSeconds(), "second");
      } catch (ExecutionException e) {
        problem = describe(requireNonNull(e.getCause()));
      }
      if (attempt == retries) {
        throw failure(path, problem + ", after " + Terminal.count(attempt + 1L, "attempt"));
      }
      Thread.sleep(Math.min(pause, MAX_PAUSE_MILLIS));
    }
  }

  private static String describe(Throwable cause) {
    return cause instanceof ConnectException
        ? "cannot connect"
        : cause instanceof SSLException
            ? "TLS failed: " + cause.getMessage()
            : "the connection broke";
  }
}
