package org.greenplum.pxf.api.model;

/** What travels between the agent and the database. */
public enum OutputFormat {
  TEXT,
  GPDBWritable
}
