/** Work on UTF-8 in byte arrays: buffers, digits, validation, and excerpts for messages. */
package io.propolis.core.text;
