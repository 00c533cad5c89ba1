import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.sql.Connection;
import java.sql.DriverManager;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.metastore.IHMSHandler;
import org.apache.hadoop.hive.metastore.TSetIpAddressProcessor;
import org.apache.thrift.server.TThreadPoolServer;
import org.apache.thrift.transport.TServerSocket;

/**
 * Serves the handler of a Hive Metastore on loopback, which its own main class cannot, and prints
 * the port. The arguments are its major version, and the script that makes its tables, if any.
 * Settings are system properties.
 */
public class LoopbackMetastore {
  private static final String PACKAGE = "org.apache.hadoop.hive.metastore.";

  /** A metastore only makes sure that folders exist, and in a bucket all of them do. */
  public static class Buckets extends RawLocalFileSystem {
    private URI uri;

    @Override
    public void initialize(URI name, Configuration conf) throws java.io.IOException {
      uri = name.resolve("/");
      super.initialize(name, conf);
    }

    @Override
    public URI getUri() {
      return uri == null ? super.getUri() : uri;
    }

    @Override
    public FileStatus getFileStatus(Path path) {
      return new FileStatus(0, true, 1, 0, 0, path);
    }

    @Override
    public FileStatus[] listStatus(Path path) {
      return new FileStatus[0];
    }
  }

  private static void runScript(String file) throws Exception {
    String script = Files.readString(Paths.get(file)).replaceAll("--.*", "");
    try (Connection derby =
        DriverManager.getConnection(System.getProperty("javax.jdo.option.ConnectionURL"))) {
      for (String statement : script.split(";")) {
        if (!statement.isBlank()) derby.createStatement().execute(statement);
      }
    }
  }

  /** Each version has these classes in another place, or with other parameters. */
  private static IHMSHandler handler(int version) throws Exception {
    Class<?> confType =
        version == 2 ? Class.forName("org.apache.hadoop.hive.conf.HiveConf") : Configuration.class;
    Configuration conf =
        (Configuration)
            (version == 2
                ? confType.getConstructor().newInstance()
                : Class.forName(PACKAGE + "conf.MetastoreConf")
                    .getMethod("newMetastoreConf")
                    .invoke(null));
    conf.setClass("fs.s3a.impl", Buckets.class, RawLocalFileSystem.class);
    conf.setClassLoader(Buckets.class.getClassLoader());
    if (version == 2) {
      Class.forName(PACKAGE + "txn.TxnDbUtil").getMethod("prepDb", confType).invoke(null, conf);
    }
    Object handler =
        version == 4
            ? Class.forName(PACKAGE + "HMSHandler")
                .getConstructor(String.class, confType)
                .newInstance("loopback", conf)
            : Class.forName(PACKAGE + "HiveMetaStore$HMSHandler")
                .getConstructor(String.class, confType, boolean.class)
                .newInstance("loopback", conf, false);
    return (IHMSHandler)
        Class.forName(PACKAGE + (version == 4 ? "HMSHandlerProxyFactory" : "RetryingHMSHandler"))
            .getMethod("getProxy", confType, IHMSHandler.class, boolean.class)
            .invoke(null, conf, handler, false);
  }

  /** On Derby, version 4.0.1 deadlocks when it handles two calls about locks at once. */
  private static IHMSHandler oneCallAtATime(IHMSHandler handler) {
    return (IHMSHandler)
        Proxy.newProxyInstance(
            IHMSHandler.class.getClassLoader(),
            new Class<?>[] {IHMSHandler.class},
            (proxy, method, arguments) -> {
              synchronized (proxy) {
                try {
                  return method.invoke(handler, arguments);
                } catch (InvocationTargetException thrown) {
                  throw thrown.getCause();
                }
              }
            });
  }

  public static void main(String[] args) throws Exception {
    if (args.length > 1) runScript(args[1]);
    int version = Integer.parseInt(args[0]);
    IHMSHandler handler = version == 4 ? oneCallAtATime(handler(version)) : handler(version);
    ServerSocket socket = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    TThreadPoolServer server =
        new TThreadPoolServer(
            new TThreadPoolServer.Args(new TServerSocket(socket))
                .processor(new TSetIpAddressProcessor<>(handler)));
    System.out.println("port " + socket.getLocalPort());
    server.serve();
  }
}
