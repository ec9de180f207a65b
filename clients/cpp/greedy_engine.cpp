// A whole UCI engine for Linux or macOS, to start your own from: change `evaluate` and `choose`.
// It asks the `qirkat` program for the rules, and finds that on the PATH or in $QIRKAT.
//
//     c++ -std=c++20 -O2 greedy_engine.cpp -o greedy && qirkat arena check -- ./greedy

#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <random>
#include <sstream>
#include <string>
#include <vector>

using std::string;

const string RULES = " Game LongestCapture Steps NoReturn BackwardCaptures Huffing Blocked Stalled QuietLimit WalledIn ";
FILE *to_qirkat, *from_qirkat;
std::mt19937_64 chance;

[[noreturn]] void fail(const string &cause) {
    std::cerr << cause << std::endl;
    std::exit(1);
}

std::vector<string> words(const string &line) {
    std::istringstream stream(line);
    return {std::istream_iterator<string>(stream), {}};
}

void start_qirkat() {
    const char *program = std::getenv("QIRKAT") ? std::getenv("QIRKAT") : "qirkat";
    int commands[2], replies[2];
    if (pipe(commands) != 0 || pipe(replies) != 0) fail("no pipe to qirkat can be made");
    if (fork() == 0) {
        close(commands[1]);
        dup2(commands[0], STDIN_FILENO);
        dup2(replies[1], STDOUT_FILENO);
        execlp(program, program, nullptr);
        std::perror(program);
        _exit(1);
    }
    close(replies[1]);
    to_qirkat = fdopen(commands[1], "w");
    from_qirkat = fdopen(replies[0], "r");
}

void tell_qirkat(const string &line) {
    std::fprintf(to_qirkat, "%s\n", line.c_str());
    std::fflush(to_qirkat);
}

string read_qirkat() {
    string line;
    for (int byte; (byte = std::fgetc(from_qirkat)) != '\n'; line += static_cast<char>(byte)) {
        if (byte == EOF) fail("qirkat has ended, or is neither on the PATH nor in $QIRKAT");
    }
    return line;
}

// The words of the answer. `what` may be `moves`, `fen`, `result` or any other query in protocol.md.
std::vector<string> query(const string &position, const string &what) {
    tell_qirkat(position + "\nquery " + what);
    const string line = read_qirkat();
    if (!line.starts_with("response")) fail(line);
    return words(line.substr(string("response").size()));
}

// A position is the `position` command that leads to it.
string after(const string &position, const string &move) {
    return position + (position.find(" moves") == string::npos ? " moves " : " ") + move;
}

// How good a position is for the side to move, in hundredths of a man.
int evaluate(const string &position) {
    const std::vector<string> fen = query(position, "fen");
    int white_lead = 0;
    for (char man : fen[0]) white_lead += man == 'w' ? 100 : man == 'b' ? -100 : 0;
    return fen[1] == "w" ? white_lead : -white_lead;
}

// Takes as many men as it can.
string choose(const string &position) {
    std::vector<string> moves = query(position, "moves");
    std::shuffle(moves.begin(), moves.end(), chance);
    string best = "0000";
    int best_score = INT_MIN;
    for (const string &move : moves) {
        const int score = -evaluate(after(position, move));
        if (score > best_score) {
            best = move;
            best_score = score;
            std::cout << "info depth 1 score cp " << score << " pv " << move << std::endl;
        }
    }
    return best;
}

void shake_hands() {
    std::cout << "id name Greedy in C++\nid author You\n";
    tell_qirkat("uci");
    for (string line = read_qirkat(); line != "uciok"; line = read_qirkat()) {
        const string name = line.starts_with("option name ") ? words(line)[2] : "";
        if (name == "Seed" || RULES.find(" " + name + " ") != string::npos) std::cout << line << '\n';
    }
    std::cout << "uciok" << std::endl;
}

int main() {
    start_qirkat();
    string position = "position startpos", answer;
    for (string line; std::getline(std::cin, line) && line != "quit";) {
        if (line == "uci") shake_hands();
        else if (line == "isready") std::cout << "readyok" << std::endl;
        else if (line.starts_with("setoption name Seed value ")) chance.seed(std::stoull(words(line).back()));
        else if (line.starts_with("setoption ")) tell_qirkat(line);
        else if (line.starts_with("position ")) position = line;
        else if (line.starts_with("go")) answer = choose(position);
        // After `go infinite` the answer waits for `stop`.
        const bool is_due = line == "stop" || (line.starts_with("go") && line.find("infinite") == string::npos);
        if (is_due && !answer.empty()) {
            std::cout << "bestmove " << answer << std::endl;
            answer.clear();
        }
    }
}
