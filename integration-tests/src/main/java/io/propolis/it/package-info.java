/** The programs that the tests start with the class path of a host. */
package io.propolis.it;
