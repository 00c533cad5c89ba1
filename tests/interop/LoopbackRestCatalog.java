package org.apache.iceberg.rest;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.lang.reflect.Field;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.aws.s3.S3FileIO;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.apache.iceberg.rest.responses.ErrorResponse;

/**
 * Serves the request handlers of Iceberg's RESTCatalogServer, which itself listens on every
 * interface. Takes the catalog's properties as KEY=VALUE, and prints its port.
 */
public class LoopbackRestCatalog {
  public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
    Map<String, String> properties = new HashMap<>();
    for (String argument : arguments) {
      String[] parts = argument.split("=", 2);
      properties.put(parts[0], parts[1]);
    }
    InMemoryCatalog catalog = new InMemoryCatalog();
    catalog.initialize("java", properties);
    // It has no setting for keeping its files anywhere but in memory.
    Field io = InMemoryCatalog.class.getDeclaredField("io");
    io.setAccessible(true);
    io.set(catalog, CatalogUtil.loadFileIO(S3FileIO.class.getName(), properties, null));
    RESTCatalogAdapter adapter = new RESTCatalogAdapter(catalog);
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", exchange -> answer(adapter, exchange));
    server.start();
    System.out.println(server.getAddress().getPort());
  }

  private static void answer(RESTCatalogAdapter adapter, HttpExchange exchange) throws IOException {
    AtomicReference<ErrorResponse> error = new AtomicReference<>();
    Object reply = null;
    try {
      reply = handle(adapter, exchange, error);
    } catch (IOException | RuntimeException failure) {
      ErrorResponse.Builder builder = ErrorResponse.builder();
      RESTCatalogAdapter.configureResponseFromException(failure, builder);
      error.compareAndSet(null, builder.build());
    }
    if (error.get() != null) {
      reply = error.get();
    }
    int status = error.get() != null ? error.get().code() : reply != null ? 200 : 204;
    try (exchange) {
      if (reply == null || exchange.getRequestMethod().equals("HEAD")) {
        exchange.sendResponseHeaders(status, -1);
        return;
      }
      byte[] body = RESTObjectMapper.mapper().writeValueAsBytes(reply);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  private static Object handle(
      RESTCatalogAdapter adapter, HttpExchange exchange, AtomicReference<ErrorResponse> error)
      throws IOException {
    var method = HTTPRequest.HTTPMethod.valueOf(exchange.getRequestMethod());
    String path = exchange.getRequestURI().getRawPath().substring(1);
    String query = exchange.getRequestURI().getRawQuery();
    Route route = Route.from(method, path).first();
    Object body = null;
    if (route.requestClass() != null) {
      body = RESTObjectMapper.mapper().readValue(exchange.getRequestBody(), route.requestClass());
    }
    Map<String, String> parameters = query == null ? Map.of() : RESTUtil.decodeFormData(query);
    HTTPRequest request = adapter.buildRequest(method, path, parameters, Map.of(), body);
    return adapter.execute(request, route.responseClass(), error::set, headers -> {});
  }
}
