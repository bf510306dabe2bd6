package io.propolis.it;

import java.lang.reflect.Method;
import java.net.InetAddress;
import java.net.ServerSocket;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/**
 * Serves this JVM's metastore over Thrift. Hive's own launcher cannot bind to loopback before
 * version 4.
 */
final class MetastoreServer {
  private MetastoreServer() {}

  /** Gives the URI. */
  static String start() throws Exception {
    ServerSocket socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
    TThreadPoolServer.Args arguments = new TThreadPoolServer.Args(new TServerSocket(socket));
    arguments.processor(new ThriftHiveMetastore.Processor<>(handler()));
    new Thread(new TThreadPoolServer(arguments)::serve).start();
    return "thrift://" + socket.getInetAddress().getHostAddress() + ":" + socket.getLocalPort();
  }

  /**
   * Made as for an embedded client, by a factory whose name and parameters differ between versions.
   */
  private static ThriftHiveMetastore.Iface handler() throws ReflectiveOperationException {
    for (Method factory :
        Class.forName("org.apache.hadoop.hive.metastore.HiveMetaStore").getDeclaredMethods()) {
      boolean recent =
          factory.getName().equals("newHMSHandler") && factory.getParameterCount() == 1;
      if (recent
          || (factory.getName().equals("newRetryingHMSHandler")
              && factory.getParameterCount() == 3
              && factory.getParameterTypes()[0] == String.class)) {
        factory.setAccessible(true);
        return (ThriftHiveMetastore.Iface)
            (recent
                ? factory.invoke(null, new HiveConf())
                : factory.invoke(null, "test", new HiveConf(), true));
      }
    }
    throw new NoSuchMethodException(
        "This version of Hive has no known factory of metastore handlers");
  }
}
