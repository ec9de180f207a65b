// A whole UCI engine, to start your own from: change `evaluate` and `choose`.
// It asks the `qirkat` program for the rules, and finds that on the PATH or in $QIRKAT.
//
//     javac GreedyEngine.java && qirkat arena check -- java -cp . GreedyEngine

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

public final class GreedyEngine {
    private static final String RULES =
            "Game|LongestCapture|Steps|NoReturn|BackwardCaptures|Huffing|Blocked|Stalled|QuietLimit|WalledIn";

    private final PrintWriter toQirkat;
    private final BufferedReader fromQirkat;
    private final Random random = new Random();

    private GreedyEngine() throws IOException {
        Process qirkat = new ProcessBuilder(System.getenv().getOrDefault("QIRKAT", "qirkat")).start();
        toQirkat = new PrintWriter(qirkat.getOutputStream(), true);
        fromQirkat = new BufferedReader(new InputStreamReader(qirkat.getInputStream()));
    }

    /** How good a position is for the side to move, in hundredths of a man. */
    private int evaluate(String position) throws IOException {
        String[] fen = query(position, "fen").split(" ");
        int whiteLead = fen[0].chars().map(man -> man == 'w' ? 100 : man == 'b' ? -100 : 0).sum();
        return fen[1].equals("w") ? whiteLead : -whiteLead;
    }

    /** Takes as many men as it can. */
    private String choose(String position) throws IOException {
        List<String> moves = legalMoves(position);
        Collections.shuffle(moves, random);
        String best = "0000";
        int bestScore = Integer.MIN_VALUE;
        for (String move : moves) {
            int score = -evaluate(after(position, move));
            if (score > bestScore) {
                best = move;
                bestScore = score;
                System.out.println("info depth 1 score cp " + score + " pv " + move);
            }
        }
        return best;
    }

    /** A position is the `position` command that leads to it. */
    private static String after(String position, String move) {
        return position + (position.contains(" moves") ? " " : " moves ") + move;
    }

    private List<String> legalMoves(String position) throws IOException {
        String moves = query(position, "moves");
        return new ArrayList<>(moves.isEmpty() ? List.of() : List.of(moves.split(" ")));
    }

    /** `what` may also be `result`, `state` or any other query in protocol.md. */
    private String query(String position, String what) throws IOException {
        toQirkat.println(position + "\nquery " + what);
        String line = readQirkat();
        if (!line.startsWith("response")) {
            throw new IOException(line);
        }
        return line.substring("response".length()).trim();
    }

    private String readQirkat() throws IOException {
        String line = fromQirkat.readLine();
        if (line == null) {
            throw new IOException("qirkat has ended");
        }
        return line;
    }

    private void shakeHands() throws IOException {
        System.out.println("id name Greedy in Java\nid author You");
        toQirkat.println("uci");
        for (String line = readQirkat(); !line.equals("uciok"); line = readQirkat()) {
            if (line.matches("option name (" + RULES + "|Seed) type .*")) {
                System.out.println(line);
            }
        }
        System.out.println("uciok");
    }

    public static void main(String[] arguments) throws IOException {
        GreedyEngine engine = new GreedyEngine();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        String position = "position startpos";
        String answer = null;
        for (String line = input.readLine(); line != null && !line.equals("quit"); line = input.readLine()) {
            if (line.equals("uci")) {
                engine.shakeHands();
            } else if (line.equals("isready")) {
                System.out.println("readyok");
            } else if (line.startsWith("setoption name Seed value ")) {
                engine.random.setSeed(Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)));
            } else if (line.startsWith("setoption ")) {
                engine.toQirkat.println(line);
            } else if (line.startsWith("position ")) {
                position = line;
            } else if (line.startsWith("go")) {
                answer = engine.choose(position);
            }
            // After `go infinite` the answer waits for `stop`.
            if (answer != null && (line.equals("stop") || line.startsWith("go") && !line.contains("infinite"))) {
                System.out.println("bestmove " + answer);
                answer = null;
            }
        }
    }
}
