/** An external table's columns, the options of its location, and its DDL. */
package io.propolis.pxf.table;
