package org.greenplum.pxf.api.model;

import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.greenplum.pxf.api.utilities.ColumnDescriptor;
import org.greenplum.pxf.api.utilities.FragmentMetadata;
import org.jspecify.annotations.Nullable;

/** One segment's request. It is a concrete class in the agent, which is the same to a caller. */
public abstract class RequestContext {
  public abstract String getDataSource();

  public abstract @Nullable String getProfile();

  public abstract @Nullable String getProfileScheme();

  public abstract String getServerName();

  public abstract Configuration getConfiguration();

  public abstract Map<String, String> getOptions();

  public abstract List<ColumnDescriptor> getTupleDescription();

  public abstract @Nullable String getFilterString();

  public abstract OutputFormat getOutputFormat();

  public abstract void setOutputFormat(OutputFormat format);

  public abstract @Nullable String getFormat();

  public abstract GreenplumCSV getGreenplumCSV();

  public abstract Charset getDataEncoding();

  public abstract Charset getDatabaseEncoding();

  public abstract int getTotalSegments();

  public abstract int getSegmentId();

  public abstract String getTransactionId();

  public abstract int getGpCommandCount();

  public abstract float getStatsSampleRatio();

  @SuppressWarnings("TypeParameterUnusedInFormals") // As PXF declares it.
  public abstract <T extends FragmentMetadata> T getFragmentMetadata();

  public abstract @Nullable Object getMetadata();

  public abstract void setMetadata(Object metadata);
}
