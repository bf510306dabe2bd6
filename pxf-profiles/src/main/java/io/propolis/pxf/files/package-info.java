/**
 * Lists a location's files within the server's base path, and cuts them into pieces for the
 * segments.
 */
package io.propolis.pxf.files;
