package io.propolis.core.scan;

/** Why a row is rejected: its first fault that no policy lets pass, and where that is. */
public final class Rejection {
  private final Fault fault;
  private final String place;

  Rejection(Fault fault, String place) {
    this.fault = fault;
    this.place = place;
  }

  public Fault fault() {
    return fault;
  }

  @Override
  public String toString() {
    return place + ": " + fault.reason();
  }
}
