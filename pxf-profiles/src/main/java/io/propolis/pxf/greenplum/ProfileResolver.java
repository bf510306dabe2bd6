package io.propolis.pxf.greenplum;

import io.propolis.core.TableException;
import java.io.InputStream;
import java.util.List;
import org.greenplum.pxf.api.OneField;
import org.greenplum.pxf.api.OneRow;
import org.greenplum.pxf.api.model.InputStreamHandler;
import org.greenplum.pxf.api.model.Resolver;

/** The resolver of every profile, which only hands on what the accessor and the agent give it. */
@InputStreamHandler
public final class ProfileResolver extends ProfilePlugin implements Resolver {
  @Override
  @SuppressWarnings("unchecked")
  public List<OneField> getFields(OneRow row) {
    return (List<OneField>) row.getData();
  }

  @Override
  public OneRow setFields(List<OneField> fields) {
    Object stream = fields.get(0).val;
    if (!(stream instanceof InputStream)) {
      throw new TableException(
          "This agent does not hand over the stream of a write, so an abort could not be told from"
              + " a clean end");
    }
    return new OneRow(stream);
  }
}
