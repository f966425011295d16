"""An engine of any protocol that answers as its first argument says, and leaves all other commands
to the real engine that the other arguments name, if any. It keeps what it was told in heard.txt.

The script is JSON. `answers` maps a pattern for a command to what is said each time, of which the
last repeats; null leaves that time to the real engine. `edits` maps a pattern in the real engine's
lines to its replacement."""

import json
import os
import re
import subprocess
import sys
import threading
import time

script = json.loads(sys.argv[1])
real = sys.argv[2:] and subprocess.Popen(sys.argv[2:], stdin=subprocess.PIPE,
                                         stdout=subprocess.PIPE, text=True, bufsize=1)


def say(line):
    action, _, amount = line.partition(" ")
    if action == "@crash":
        os._exit(3)
    elif action == "@sleep":
        time.sleep(float(amount))
    elif action == "@flood":
        while True:
            sys.stdout.write("# more\n" * 4096)
    elif action == "@chatter":
        print("info string more\n" * int(amount), end="", flush=True)
        open("chattered", "w").close()
    elif action == "@await":
        while not os.path.exists(amount):
            time.sleep(0.01)
    elif action == "@complain":
        print("trouble in\x1b here\n" * int(amount), end="", file=sys.stderr, flush=True)
    else:
        print(line, end=script.get("newline", "\n"), flush=True)


def relay():
    for line in real.stdout:
        for pattern, replacement in script.get("edits", {}).items():
            line = re.sub(pattern, replacement, line)
        print(line, end="", flush=True)
    os._exit(0)


def answer_to(command):
    for pattern, answers in script.get("answers", {}).items():
        if match := re.fullmatch(pattern, command):
            answer = answers.pop(0) if len(answers) > 1 else answers[0]
            return None if answer is None else match.expand(answer)
    return None


if real:
    threading.Thread(target=relay, daemon=True).start()
for command in sys.stdin:
    with open("heard.txt", "a") as heard:
        heard.write(command)
    if (answer := answer_to(command.strip())) is not None:
        for said in answer.splitlines():
            say(said)
    elif real:
        real.stdin.write(command)
    elif command.strip() == "quit":
        break
