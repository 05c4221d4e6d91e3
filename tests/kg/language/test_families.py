"""How people speak of a family, and ask about one. The stories are model-written and model-labelled."""

import pytest

from kg import Story
from tpr import Reasoner

CASES = {
    "named in the next sentence": (
        "Tom visited his mother. Una gave him tea.",
        {"How is Una related to Tom?": "mother (likely)"},
    ),
    "named beside 'the girl'": (
        "Ola and her grandmother were baking. Una showed the girl how to knead.",
        {"How is Una related to Ola?": "grandmother (likely)"},
    ),
    "named in the sentence before": (
        "Tom and his son Kit drove to Una's house. Tom enjoyed seeing his mother.",
        {"How is Una related to Kit?": "grandmother (likely)"},
    ),
    "a newcomer who has nothing to do with it": (
        "Tom visited his mother. Ann stayed at home.",
        {"How is Ann related to Tom?": "unknown", "Who is Tom's mother?": "unknown"},
    ),
    "one mother, named later": (
        "Ann's mother took the key. Ann's mother is Una.",
        {"Who has the key?": "Una", "Who is Ann's mother?": "Una"},
    ),
    "a stranger gets a name": (
        "A man was waiting at the gate. He was Ivo, Ann's brother. He had brought his daughter Lea.",
        {"What is Ann to Lea?": "aunt (likely)"},
    ),
    "the narrator's name": (
        "My name is Ann. My brother Tom has a son, Kit.",
        {"How is Kit related to Ann?": "nephew"},
    ),
    "a baby is named": (
        "The baby slept. Her mother, Una, called her Freja. Una's father is Ivo.",
        {"Who is Freja's grandfather?": "Ivo"},
    ),
    "a title": ("Ann went to the park with Aunt Una.", {"How is Una related to Ann?": "aunt (likely)"}),
    "sides of the family": (
        "Tom is Kit's father. Una is Kit's maternal grandmother. Ivo is Kit's uncle on his father's side.",
        {
            "How is Una related to Tom?": "mother-in-law (likely)",
            "How is Ivo related to Tom?": "brother",
            "How is Una related to Kit?": "grandmother",
        },
    ),
    "a second father is a father-in-law": (
        "Tom is Kit's father. Ivo is Kit's grandfather. Rolf is Tom's father.",
        {"How is Ivo related to Tom?": "father-in-law (likely)", "Is Ivo Tom's father?": "no (likely)"},
    ),
    "twins": (
        "Ann has twins, Tom and Lea. Ivo is Ann's brother.",
        {"Who is Tom's uncle?": "Ivo", "Is Tom Ann's sibling?": "no"},
    ),
    "one of several": (
        "Tom is one of Ann's sons. Kit is the eldest of Ann's three sons.",
        {"How is Kit related to Tom?": "brother", "How many sons does Ann have?": "three"},
    ),
    "counted": (
        "Ann has two sons and a daughter. The sons are Kit and Tom, and the daughter is Lea.",
        {
            "How is Lea related to Tom?": "sister",
            "How many sons does Ann have?": "two",
            "How many children does Ann have?": "three (likely)",
        },
    ),
    "none": (
        "Kit is an only child. Ann has no brothers. Tom is not Lea's uncle.",
        {
            "Does Kit have a sister?": "no",
            "How many brothers does Ann have?": "none",
            "Does Ann have a sister?": "unknown",
            "Is Tom Lea's uncle?": "no",
        },
    ),
    "roles in a pair": ("Ann and Lea are mother and daughter.", {"How is Lea related to Ann?": "daughter"}),
    "births": (
        "Lea was born to Tom and Ann. Una bore Ivo a son, Kit.",
        {
            "Is Lea Tom's child?": "yes",
            "How is Una related to Kit?": "mother",
            "Whose son is Kit?": "Una,Ivo",
        },
    ),
    "divorce": (
        "Tom married Ann. Tom divorced Ann. Tom married Lea. Ivo is Ann's father.",
        {
            "Who is Tom's wife?": "Lea (likely)",
            "How is Ann related to Tom?": "ex-wife (likely)",
            "How is Ivo related to Tom?": "unknown",
        },
    ),
    "step- and half-relatives": (
        "Tom's stepmother Una has a brother, Ivo. Lea is Tom's half-sister. Lea has a son, Kit.",
        {
            "How is Tom related to Una?": "stepson (likely)",
            "Is Una Tom's mother?": "no",
            "Who is Tom's stepmother?": "Una",
            "How is Kit related to Tom?": "nephew (likely)",
        },
    ),
    "a godmother leads to nobody": (
        "Una is Tom's godmother. Ivo is Una's father.",
        {"How is Una related to Tom?": "godmother", "How is Ivo related to Tom?": "unknown"},
    ),
    "a relative who follows from other ties": (
        "Kit is Ann's son. Tom is Ann's brother. Tom took the key.",
        {"What does Kit's uncle have?": "key"},
    ),
    "young animals are children only to animals": (
        "Pepper is our cat. Pepper had a kitten called Bean. Tom's sister Ann had a puppy called Rex.",
        {"Is Bean Pepper's child?": "yes", "How is Rex related to Tom?": "unknown"},
    ),
    "his son is not his own": (
        "Lea is Tom's daughter and Ivo is his son.",
        {"How is Ivo related to Lea?": "brother"},
    ),
    "roles named together": ("Lea's mum and dad are Tom and Ann.", {"Who is Lea's father?": "Tom"}),
    "either tie is neither": (
        "Tom is either Lea's brother or her cousin.",
        {"How is Tom related to Lea?": "unknown"},
    ),
    "which relative": (
        "Tom's eldest son is Ivo. Kit is Tom's youngest son. Una is Tom's mother. Kit took the key.",
        {
            "Who is Tom's oldest son?": "Ivo",
            "What does Tom's youngest son have?": "key",
            "Who is Tom's favourite son?": "unknown",
            "Who is Ivo's paternal grandmother?": "Una (likely)",
            "Who is Ivo's maternal grandmother?": "unknown",
        },
    ),
    "one role with two owners": (
        "Ivo is Tom and Lea's father.",
        {"How is Tom related to Lea?": "brother (likely)"},
    ),
    "a relative with no name, by other ties": (
        "Lea is Tom's daughter. Tom's father is in the garden.",
        {"Where is Lea's grandfather?": "garden"},
    ),
    "a girl who is no daughter": (
        "Tom's little girl, Lea, met his delivery girl, Una.",
        {"How is Lea related to Tom?": "daughter", "How is Una related to Tom?": "unknown"},
    ),
    "several are named": (
        "Kit stayed with his mother's parents. Their names are Ada and Ivo. Kit's mother is Una.",
        {"Is Ivo Una's parent?": "yes", "Is Ada Kit's grandparent?": "yes"},
    ),
    "pride is no tie": (
        "Tom was proud of his son, Kit.",
        {"How is Kit related to Tom?": "son", "Who is Tom's father?": "unknown"},
    ),
    "wordings of questions": (
        "Tom is Ann's brother. Lea is Tom's daughter. Kit is Ann's son.",
        {
            "Are Tom and Kit related?": "yes",
            "Is Tom an uncle?": "yes",
            "Do Tom and Ann have the same mother?": "yes (likely)",
            "Whose uncle is Tom?": "Kit",
            "Who is Lea the daughter of?": "Tom",
            "Does Ann have a niece?": "yes",
            "What does Kit call Tom?": "uncle (likely)",
        },
    ),
}


@pytest.mark.parametrize("title", CASES)
def test_answers(title):
    text, expected = CASES[title]
    answers = Reasoner(Story.from_text(text)).ask_many(list(expected))
    worded = [f"{a.text} ({a.status})" if a.status in ("likely", "conflict") else a.text for a in answers]
    assert dict(zip(expected, worded, strict=True)) == expected
    assert all(answer.checked for answer in answers)
