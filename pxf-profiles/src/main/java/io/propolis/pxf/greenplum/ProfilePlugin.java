package io.propolis.pxf.greenplum;

import static java.util.Objects.requireNonNull;

import org.greenplum.pxf.api.model.Plugin;
import org.greenplum.pxf.api.model.RequestContext;
import org.jspecify.annotations.Nullable;

/** Holds the context that the agent gives to each plugin. */
abstract class ProfilePlugin implements Plugin {
  private @Nullable RequestContext context;

  @Override
  public final void setRequestContext(RequestContext given) {
    context = given;
  }

  @Override
  public void afterPropertiesSet() {}

  final RequestContext context() {
    return requireNonNull(context);
  }
}
