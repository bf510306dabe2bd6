package io.propolis.benchmarks.read;

/** One contestant's whole job, from file to values or back. */
public interface Pass {
  /** Gives the digest of the values. */
  long run(boolean fullDigest) throws Exception;
}
