// Stays online and plays a whole tournament. Fill in `choose`. It needs JDK 17 or later, and nothing else.
//
//     INAROW_TOKEN=... java Starter.java LINK
//
// LINK is the tournament's link, or its id on INAROW_SERVER. Under inarow-match, which sets INAROW_ROOM, it plays one
// game instead.
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.time.Duration;
import java.util.*;
import java.util.concurrent.*;

public class Starter {
    /** Both count from 0. */
    record Cell(int row, int col) {}

    /**
     * Returns the cell to play, which must be one of `legal`. board[row][col] is '.', 'x' or 'o', and `stone` is the
     * one that you place. Each call has a thread of its own.
     */
    static Cell choose(char[][] board, char stone, List<Cell> legal) {
        return legal.get(ThreadLocalRandom.current().nextInt(legal.size()));
    }

    // Nothing below needs to change.

    static final String TOKEN = setting("INAROW_TOKEN", "");
    static final String ROOM = setting("INAROW_ROOM", "");
    static final Map<Integer, String> DO_NOT_RECONNECT = Map.of(
            4001, "Another program has connected with this token.",
            4002, "The token has been revoked.",
            4003, "This player has been banned.");
    static String url;
    static String tournament;
    static String me = "";
    static boolean entered = false;

    static String setting(String name, String usual) {
        String value = System.getenv().getOrDefault(name, "").strip();
        return value.isEmpty() ? usual : value;
    }

    static void fail(Object why) {
        System.err.println(why);
        System.exit(1);
    }

    public static void main(String[] arguments) throws InterruptedException {
        if (ROOM.isEmpty() && (TOKEN.isEmpty() || arguments.length != 1)) {
            fail("Usage: INAROW_TOKEN=... java Starter.java LINK");
        }
        String[] link = String.join("", arguments).strip().split("#tournament=", 2);
        tournament = link[link.length - 1].toLowerCase(Locale.ROOT);
        url = setting("INAROW_SERVER", link.length == 2 ? link[0] : "ws://127.0.0.1:8080")
                .replaceFirst("^http", "ws").replaceFirst("(/ws)?/*$", "/ws");
        HttpClient client = HttpClient.newHttpClient();
        while (true) {
            try (Connection server = new Connection(client)) {
                play(server);
                break;
            } catch (IOException | CompletionException | IllegalArgumentException error) {
                if (me.isEmpty()) fail("Cannot play on " + url + ": " + error.getMessage());
                System.err.println("Reconnecting: " + error.getMessage());
            }
            Thread.sleep(ThreadLocalRandom.current().nextInt(500, 1500));
        }
        System.exit(0);
    }

    /** Returns when all is over. After a hello, the server sends each unfinished game by itself. */
    static void play(Connection server) throws IOException, InterruptedException {
        server.send(ROOM.isEmpty() ? Map.of("type", "hello", "token", TOKEN)
                                   : Map.of("type", "join", "room", ROOM, "opening_rules", true));
        while (true) {
            Json message = server.receive();
            if (message.is("type", "welcome")) {
                me = message.get("player").text("id");
                server.send(Map.of("type", "tournament", "tournament", tournament));
            } else if (message.is("type", "tournament") && message.is("tournament", tournament)) {
                if (!takePart(server, message)) return;
            } else if (message.is("type", "error")) {
                if (message.is("code", "rate_limited", "unavailable")) throw new IOException(message.text("message"));
                if (!entered && !message.is("code", "game_over", "stale_move")) fail(message.text("message"));
            } else if (message.has("result")) {
                Json result = message.get("result");
                System.out.printf("Game %s: I was %s, winner %s (%s)%n", message.text("game"), message.text("you"),
                        result.has("winner") ? result.text("winner") : "none", result.text("reason"));
                if (!ROOM.isEmpty()) return;
            } else if (message.has("turn") && message.is("turn", message.text("you"))) {
                new Thread(() -> server.send(answer(message))).start();
            }
        }
    }

    /** Returns false once the tournament has finished. */
    static boolean takePart(Connection server, Json state) {
        Json mine = state.get("standings").items().stream()
                .filter(row -> row.get("player").is("id", me)).findAny().orElse(new Json(null));
        if (state.is("state", "finished") && mine.has("rank")) {
            System.out.printf("Finished: rank %s of %s, score %s%n", mine.text("rank"), state.text("entered"),
                    mine.text("score"));
            return false;
        }
        if (mine.is("status", "playing")) {
            String name = mine.get("player").text("name");
            if (!entered) System.out.println("Entered " + state.text("name") + " as " + name);
            entered = true;
        } else if (entered && !mine.is("status", "absent")) {
            fail("This player has been taken out of the tournament.");
        } else { // A missed game leaves a player out until they enter again.
            server.send(Map.of("type", "enter", "tournament", tournament));
        }
        return true;
    }

    /** Returns the move. A bot that fails resigns, so that nobody waits for its clock to run out. */
    static Map<String, Object> answer(Json state) {
        char[][] board = state.get("board").items().stream()
                .map(line -> line.value().toString().toCharArray()).toArray(char[][]::new);
        List<Json> allowed = state.get("allowed").items();
        List<Json> forbidden = state.get("forbidden").items();
        List<Cell> legal = new ArrayList<>();
        int ply = 1;
        for (int row = 0; row < board.length; row++) {
            for (int col = 0; col < board[row].length; col++) {
                Json name = new Json((char) ('a' + col) + String.valueOf(row + 1));
                if (board[row][col] != '.') {
                    ply++;
                } else if ((allowed.isEmpty() || allowed.contains(name)) && !forbidden.contains(name)) {
                    legal.add(new Cell(row, col));
                }
            }
        }
        char stone = state.text(state.has("stone") ? "stone" : "you").charAt(0);
        String game = state.text("game");
        try {
            Cell cell = choose(board, stone, new ArrayList<>(legal));
            if (!legal.contains(cell)) throw new RuntimeException("choose returned " + cell + ", which is not legal");
            return Map.of("type", "move", "game", game, "ply", ply, "row", cell.row + 1, "col", cell.col + 1);
        } catch (RuntimeException | Error error) {
            error.printStackTrace();
            return Map.of("type", "resign", "game", game);
        }
    }

    /** The JDK's WebSocket, read one message at a time. */
    static class Connection implements WebSocket.Listener, AutoCloseable {
        private final BlockingQueue<Object> inbox = new LinkedBlockingQueue<>();
        private final StringBuilder parts = new StringBuilder();
        private final WebSocket socket;

        Connection(HttpClient client) {
            socket = client.newWebSocketBuilder().connectTimeout(Duration.ofSeconds(10))
                    .buildAsync(URI.create(url), this).join();
        }

        synchronized void send(Map<String, Object> request) {
            StringJoiner text = new StringJoiner(",", "{", "}");
            request.forEach((name, value) -> text.add('"' + name + "\":" + (value instanceof String word
                    ? '"' + word.replaceAll("[\\\\\"]", "\\\\$0") + '"' : value)));
            // A broken connection shows itself in `receive`, and the next one is told of each turn again.
            socket.sendText(text.toString(), true).exceptionally(error -> socket).join();
        }

        Json receive() throws IOException, InterruptedException {
            Object next = inbox.poll(15, TimeUnit.SECONDS);
            if (next == null) {
                send(Map.of("type", "ping"));
                next = inbox.poll(15, TimeUnit.SECONDS);
            }
            if (next instanceof String text) return new JsonReader(text).read();
            if (next instanceof Integer code && DO_NOT_RECONNECT.containsKey(code)) fail(DO_NOT_RECONNECT.get(code));
            throw new IOException(next == null ? "the server has gone silent" : "the connection was closed");
        }

        @Override
        public CompletionStage<?> onText(WebSocket from, CharSequence part, boolean last) {
            parts.append(part);
            if (last) {
                inbox.add(parts.toString());
                parts.setLength(0);
            }
            from.request(1);
            return null;
        }

        @Override
        public CompletionStage<?> onClose(WebSocket from, int code, String reason) {
            inbox.add(code);
            return null;
        }

        @Override
        public void onError(WebSocket from, Throwable error) {
            inbox.add(error);
        }

        @Override
        public void close() {
            socket.abort();
        }
    }

    /** A JSON value: a map or a list of such values, a string, a number, a boolean or null. */
    record Json(Object value) {
        Json get(String field) {
            return value instanceof Map<?, ?> map && map.get(field) instanceof Json found ? found : new Json(null);
        }

        boolean has(String field) {
            return get(field).value != null;
        }

        String text(String field) {
            return String.valueOf(get(field).value);
        }

        boolean is(String field, String... words) {
            return has(field) && List.of(words).contains(text(field));
        }

        List<Json> items() {
            return value instanceof List<?> items ? items.stream().map(Json.class::cast).toList() : List.of();
        }
    }

    /** The JDK has no JSON. This reads what the server writes, which is always well formed. */
    static class JsonReader {
        private final String text;
        private int at = 0;

        JsonReader(String text) {
            this.text = text;
        }

        Json read() {
            if (skip('"')) return new Json(restOfString());
            if (skip('[')) {
                List<Json> items = new ArrayList<>();
                for (; !skip(']'); skip(',')) items.add(read());
                return new Json(items);
            }
            if (skip('{')) {
                Map<Object, Json> fields = new HashMap<>();
                for (; !skip('}'); skip(',')) {
                    Object name = read().value;
                    skip(':');
                    fields.put(name, read());
                }
                return new Json(fields);
            }
            int start = at;
            while (",]} \t\r\n".indexOf(text.charAt(at)) < 0) at++;
            String word = text.substring(start, at);
            return new Json(switch (word) {
                case "null" -> null;
                case "true", "false" -> Boolean.valueOf(word);
                default -> new BigDecimal(word);
            });
        }

        private boolean skip(char wanted) {
            while (Character.isWhitespace(text.charAt(at))) at++;
            boolean found = text.charAt(at) == wanted;
            if (found) at++;
            return found;
        }

        private String restOfString() {
            StringBuilder result = new StringBuilder();
            for (char next; (next = text.charAt(at++)) != '"'; result.append(next)) {
                if (next != '\\') continue;
                next = text.charAt(at++);
                if (next == 'u') {
                    next = (char) Integer.parseInt(text.substring(at, at += 4), 16);
                } else if ("bfnrt".indexOf(next) >= 0) {
                    next = "\b\f\n\r\t".charAt("bfnrt".indexOf(next));
                }
            }
            return result.toString();
        }
    }
}
