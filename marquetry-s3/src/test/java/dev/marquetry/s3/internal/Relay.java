package dev.marquetry.s3.internal;

import dev.marquetry.Connector;
import dev.marquetry.s3.S3;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import software.amazon.awssdk.services.s3.S3Client;

/** A proxy in front of the test server that delays, refuses or drops requests, and counts those in flight. */
final class Relay implements AutoCloseable {
    enum Fate {
        PASS,
        THROTTLE,
        DENY,
        CONFLICT,
        NOT_IMPLEMENTED,
        /** An answer that nobody retries, which stands for a process that is no longer there to ask. */
        REFUSE,
        DROP_REQUEST,
        /** The server acts, and the client never hears of it. */
        DROP_ANSWER,
        CUT_ANSWER
    }

    /** {@code target} is the path and query, as sent. */
    record Request(String method, String target, boolean ifMatch) {
        String kind() {
            boolean upload = target.contains("uploadId=");
            return switch (method) {
                case "GET" ->
                    upload || target.contains("?uploads")
                            ? "track"
                            : target.contains("?acl") ? "acl" : target.contains("list-type") ? "list" : "read";
                case "PUT" -> upload ? "part" : target.endsWith("/lock") ? "lock" : "put";
                case "POST" -> upload ? "complete" : target.contains("?delete") ? "deleteAll" : "begin";
                case "DELETE" -> upload ? "abort" : "delete";
                default -> "head";
            };
        }

        boolean writes() {
            return !method.equals("GET") && !method.equals("HEAD");
        }
    }

    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    private final ServerSocket listener;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Request> requests = new ArrayList<>();
    private final Map<String, Integer> inFlight = new HashMap<>();
    private final Map<String, Integer> mostInFlight = new HashMap<>();
    private final S3Client client;
    private volatile Function<Request, Fate> fates = request -> Fate.PASS;
    private volatile int latencyMillis;

    Relay() {
        try {
            listener = new ServerSocket(0, 512, LOOPBACK);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        client = Server.client(listener.getLocalPort()).build();
        threads.execute(this::accept);
    }

    S3Client client() {
        return client;
    }

    Connector connector() {
        return S3.connector(client);
    }

    void decide(Function<Request, Fate> newFates) {
        fates = newFates;
    }

    void delay(int millis) {
        latencyMillis = millis;
    }

    synchronized int mostInFlight(String kind) {
        return mostInFlight.getOrDefault(kind, 0);
    }

    synchronized List<Request> requests(String kind) {
        return requests.stream().filter(request -> request.kind().equals(kind)).toList();
    }

    private synchronized void count(Request request, int change) {
        if (change > 0) {
            requests.add(request);
        }
        mostInFlight.merge(request.kind(), inFlight.merge(request.kind(), change, Integer::sum), Math::max);
    }

    private void accept() {
        try {
            while (true) {
                Socket socket = listener.accept();
                threads.execute(() -> serve(socket));
            }
        } catch (IOException closed) {
            // The test has ended.
        }
    }

    private void serve(Socket socket) {
        try (socket) {
            InputStream in = new BufferedInputStream(socket.getInputStream());
            String head = readHead(in);
            String[] line = head.split(" ", 3);
            byte[] body = in.readNBytes(head.lines()
                    .filter(header -> header.toLowerCase(Locale.ROOT).startsWith("content-length:"))
                    .mapToInt(header -> Integer.parseInt(header.split(":", 2)[1].strip()))
                    .sum());
            Request request =
                    new Request(line[0], line[1], head.toLowerCase(Locale.ROOT).contains("\r\nif-match:"));
            byte[] answer;
            count(request, 1);
            try {
                Thread.sleep(latencyMillis);
                answer = answer(request, head, body);
            } finally {
                count(request, -1);
            }
            socket.getOutputStream().write(answer);
        } catch (IOException | InterruptedException gone) {
            // The client sees a dropped connection.
        }
    }

    private byte[] answer(Request request, String head, byte[] body) throws IOException {
        return switch (fates.apply(request)) {
            case PASS -> forward(head, body);
            case THROTTLE -> error(request, 503, "SlowDown");
            case DENY -> error(request, 403, "AccessDenied");
            case CONFLICT -> error(request, 409, "ConditionalRequestConflict");
            case NOT_IMPLEMENTED -> error(request, 501, "NotImplemented");
            case REFUSE -> error(request, 400, "Refused");
            case DROP_REQUEST -> new byte[0];
            case DROP_ANSWER -> Arrays.copyOf(forward(head, body), 0);
            case CUT_ANSWER -> {
                byte[] whole = forward(head, body);
                int start = new String(whole, StandardCharsets.ISO_8859_1).indexOf("\r\n\r\n") + 4;
                yield Arrays.copyOf(whole, (start + whole.length) / 2);
            }
        };
    }

    private static String readHead(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", head.length() - 4) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return head.toString();
    }

    /** Keeps the Host header, which is signed, and asks the server to end its answer by closing. */
    private static byte[] forward(String head, byte[] body) throws IOException {
        try (Socket server = new Socket(LOOPBACK, Server.PORT)) {
            server.setTcpNoDelay(true);
            String closing =
                    head.replaceAll("(?i)connection:.*\r\n", "").replace("\r\n\r\n", "\r\nConnection: close\r\n\r\n");
            server.getOutputStream().write(closing.getBytes(StandardCharsets.ISO_8859_1));
            ByteArrayOutputStream answer = new ByteArrayOutputStream();
            try {
                server.getOutputStream().write(body);
            } catch (SocketException refusedEarly) {
                // The answer is there to be read.
            }
            try {
                server.getInputStream().transferTo(answer);
            } catch (SocketException reset) {
                // A server that refuses a write without reading its body ends a whole answer this way.
            }
            return answer.toByteArray();
        }
    }

    private static byte[] error(Request request, int status, String code) {
        String body = request.method.equals("HEAD") ? "" : "<Error><Code>" + code + "</Code></Error>";
        return ("HTTP/1.1 " + status + " No\r\nConnection: close\r\nContent-Length: " + body.length() + "\r\n\r\n"
                        + body)
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    @Override
    public void close() throws IOException {
        client.close();
        listener.close();
        threads.shutdownNow();
    }
}
