"""Bracket pairing in bidirectional text."""

import resource

from support import HEBREW, SANS, CommandTest

MAX_CPU_SECONDS = 10  # a quadratic algorithm needs minutes for each text, and a linear one 0.2 s


def limit_cpu_time():
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_CPU_SECONDS, MAX_CPU_SECONDS))


class BidiBrackets(CommandTest):
    def test_many_open_brackets_stay_within_a_cpu_limit(self):
        for name, text in {
            "unclosed": "(" * 500_000 + "שa",
            "pairs inside a pair": "ש(" + "(a)" * 300_000 + ")",
            "closed inside an isolate": "(\u2066)\u2069" * 120_000 + "שa",
        }.items():
            with self.subTest(name):
                self.write("text.txt", text)
                self.assert_succeeds(
                    text_file="text.txt",
                    font=[SANS, HEBREW],
                    size=2,
                    width=1000,
                    max_lines=1,
                    overflow="ellipsis",
                    output="out.png",
                    process={"preexec_fn": limit_cpu_time},
                )

    def test_63_nested_brackets_pair_after_many_closed_ones(self):
        # By rule N0 of UAX #9, each closing bracket takes the direction of the Latin letters.
        text = "ש" + "()" * 200 + "a" + "(" * 63 + "b" + ")" * 63
        layout = self.lay_out(text, font=[SANS, HEBREW])
        positions = [cluster["x"] for cluster in sorted(layout.clusters, key=lambda c: c["start"])]
        self.assertEqual(positions[-64:], sorted(positions[-64:]))
