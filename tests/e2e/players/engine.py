"""A Gomocup engine that plays the first free cell, and has the habit that its first argument names.

It appends each command that it reads to the file in $TRANSCRIPT, if that is set.
"""

import os
import select
import signal
import subprocess
import sys
import time

habit = sys.argv[1]
columns = 0
taken: set[tuple[int, ...]] = set()


def say(text):
    print(text, end="\r" if habit == "chatty" else "\r\n", flush=True)


def commands():
    with open(0, "rb", buffering=0) as pipe:
        for line in pipe:
            if "TRANSCRIPT" in os.environ:
                with open(os.environ["TRANSCRIPT"], "ab") as transcript:
                    transcript.write(line)
            yield line.decode().strip().partition(" ")[::2]


def misbehave():
    if habit == "crash":
        print("Error: out of cheese\x1b[2J", file=sys.stderr, flush=True)
        os.kill(os.getpid(), signal.SIGKILL)
    if habit == "hang":
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        subprocess.Popen(["sh", "-c", "sleep 600 & sleep 600"], start_new_session=True)
        time.sleep(600)
    while habit.startswith("flood"):
        {"flood": sys.stdout, "flood-line": sys.stdout, "flood-errors": sys.stderr}[habit].write(
            "MESSAGE " + "more " * 200 + ("" if habit == "flood-line" else "\n"))
    return {"occupied": "0,0", "off-board": "-1,40", "nonsense": "no idea", "error": "ERROR I give up"}.get(habit)


def take_free_cell():
    x, y = next(cell for i in range(1000) if (cell := (i % columns, i // columns)) not in taken)
    taken.add((x, y))
    return f"{x},{y}"


def swap2():
    if habit == "no-swap2":
        return "UNKNOWN SWAP2BOARD"
    if habit == "repeat":
        return "0,0 1,1 0,0"
    if habit == "swap" and taken:
        return "SWAP"
    count = 3 if not taken else 2 if habit == "place-two" and len(taken) == 3 else 1
    return " ".join(take_free_cell() for _ in range(count))


def move():
    if habit == "refuse-play":
        return say("ERROR not this game")
    if len(taken) >= 2 and (answer := misbehave()):
        return say(answer)
    cell = take_free_cell()
    if habit == "chatty":
        say("MESSAGE 3,3\rDEBUG OK\r\rERROR unknown key")
    say(f"SUGGEST {cell}" if habit == "suggest" else cell)
    if habit == "deaf":
        time.sleep(0.05)
        if select.select([0], [], [], 0)[0]:
            os.read(0, 4096)


if habit == "mute":
    time.sleep(600)
if habit == "chatty":
    say("MESSAGE hello")
lines = commands()
for word, rest in lines:
    if word in ("START", "RECTSTART"):
        columns = int(rest.split(",")[0])
        say("ERROR only 20" if habit == "refuse-size" else "OK")
    elif word == "INFO":
        if habit == "refuse-rules" and rest.startswith("rule"):
            say("ERROR not that")
    elif word == "ABOUT":
        say("ERROR what?" if habit == "chatty" else 'name="fake"')
    elif word == "PLAY":
        say(rest)
    elif word == "END":
        break
    else:
        if word == "TURN":
            taken.add(tuple(map(int, rest.split(","))))
        if word.endswith("BOARD"):
            taken.clear()
        while word.endswith("BOARD") and (stone := next(lines)[0]) != "DONE":
            if habit == "owners" and stone.count(",") < 2:
                say("ERROR whose is that?")
            else:
                taken.add(tuple(map(int, stone.split(",")[:2])))
        say(swap2()) if word == "SWAP2BOARD" else move()
