"""A program for the command back end, which answers from the story file that it is given."""

import json
import sys
from pathlib import Path


def key_of(task, material, story):
    if task == "write_up":
        return next(
            talk["session"]
            for talk in story["talks"]
            if talk["messages"][0].startswith(material["messages"][0]["text"])
        )
    if task == "extract":
        return material["date"]
    return f"{material['evidence'][0]['date']} {material['unit']['name']}"


def main():
    story = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
    request = json.load(sys.stdin)
    task, messages = request["task"], request["messages"]
    if len(messages) > 2:
        sys.exit("the reply was refused: " + " ".join(messages[-1]["content"].split()))
    print(json.dumps(story[task][key_of(task, json.loads(messages[1]["content"]), story)]))


if __name__ == "__main__":
    main()
