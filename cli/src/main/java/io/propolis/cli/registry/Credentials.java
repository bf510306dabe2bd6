package io.propolis.cli.registry;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.propolis.cli.console.Failure;
import java.util.Base64;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes credentials from the environment, where other users' process listings do not show them. */
final class Credentials {
  static final String USER = "PROPOLIS_REGISTRY_USER";
  static final String PASSWORD = "PROPOLIS_REGISTRY_PASSWORD";
  static final String TOKEN = "PROPOLIS_REGISTRY_TOKEN";
  static final String ADVICE = "Set " + USER + " and " + PASSWORD + ", or " + TOKEN;

  private Credentials() {}

  /** The value of the Authorization header, if there is to be one. */
  static @Nullable String header(Map<String, String> environment) {
    String user = environment.getOrDefault(USER, "");
    String password = environment.getOrDefault(PASSWORD, "");
    String token = environment.getOrDefault(TOKEN, "").strip();
    if (token.isEmpty()) {
      if (user.isEmpty() && !password.isEmpty()) {
        throw new Failure(PASSWORD + " is set, and " + USER + " is not");
      }
      return user.isEmpty()
          ? null
          : "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8));
    }
    if (!user.isEmpty()) {
      throw new Failure("both " + USER + " and " + TOKEN + " are set");
    }
    // The client's own complaint would quote it.
    if (!token.matches("\\p{Graph}+")) {
      throw new Failure(TOKEN + " has a character that no token has");
    }
    return "Bearer " + token;
  }
}
