package org.greenplum.pxf.api.model;

/** What the agent calls first on a fragmenter, accessor or resolver, in this order. */
public interface Plugin {
  void setRequestContext(RequestContext context);

  void afterPropertiesSet();
}
