/** The one JSON parser for data. It works on bytes where they lie, and both formats use it. */
package io.propolis.core.json;
