package io.propolis.core.scan;

/** Why a row is rejected: its first fault that no policy lets pass, and where that is. */
public final class Rejection {
  private final Fault fault;
  private final String place;
  private final String record;

  Rejection(Fault fault, String place, String record) {
    this.record = record;
    this.fault = fault;
    this.place = place;
  }

  public Fault fault() {
    return fault;
  }

  /**
   * The head of the record's text, if the engine asked for rejects. It may hold values that are not
   * read.
   */
  public String record() {
    return record;
  }

  @Override
  public String toString() {
    return place + ": " + fault.reason();
  }
}
