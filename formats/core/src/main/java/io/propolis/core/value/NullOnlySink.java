package io.propolis.core.value;

/** Takes no value but empty text: the sink of {@code void}, and of scalars in a nested column. */
final class NullOnlySink extends ParsingSink {}
