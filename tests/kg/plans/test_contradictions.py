import pytest

from kg import Story
from tpr import Reasoner

FILLER = "Una went to the barn. "


@pytest.mark.parametrize(
    ("text", "supports"),
    [
        ("Ola went to the den. Ola went to the yard. Ola is not in the yard.", []),
        (
            f"The cup is bigger than the jar. {FILLER}The pot fits in the jar. The cup fits in the pot.",
            [(1, 3, 4)],
        ),
        (f"The box is in the bag. {FILLER}The bag is in the box.", [(1, 3)]),
        (
            "The inn is north of the pier. The den is east of the inn. The den is south of the pier.",
            [(1, 2, 3)],
        ),
        ("The inn is two steps north of the pier. The inn is three steps north of the pier.", [(1, 2)]),
        (f"Ola went to the den. Kit went to the yard. {FILLER}Ola gave the pen to Kit.", [(1, 2, 4)]),
        ("Ola took the pen. Kit gave the pen to Lea.", [(1, 2)]),
        (f"All red things are hot. {FILLER}Ola is red. Ola is not hot.", [(1, 3, 4)]),
        ("Ivo is Lea's father. Lea is Ivo's mother.", [(1, 2)]),
        ("Kit is Lea's father. Kit is Tam's mother.", [(1, 2)]),
        ("Ola is hungry. Ola is not hungry.", []),
        ("Ola was sure. She went to the den. Ola was not sure.", []),
        ("Ola is tall. Ola is not tall.", [(1, 2)]),
        ("Birds can fly. Emus are birds. Emus cannot fly. Pip is an emu.", []),
        ("All birds can fly. Emus are birds. Emus cannot fly. Pip is an emu.", [(1, 2, 3, 4)]),
        ("Ola took the pen. Ola frobbed the pen. Kit gave the pen to Lea.", []),
        ("At 9 am Ola was in the den. At 9 am Ola was in the yard.", [(1, 2)]),
        ("Ann has two apples. Ann gave five apples to Tom.", [(1, 2)]),
        ("Ann has five apples. She gave three to Tom. She gave three to Lea.", [(1, 2, 3)]),
        ("Ann has two apples. She bought four more. Ann gave five apples to Tom.", []),
        ("Ann has two apples. She bought some more apples. Ann gave five apples to Tom.", []),
        ("Ann gave five apples to Tom.", []),
        ("Ann ate the cake. Tom took the cake.", [(1, 2)]),
        ("Ann ate some of the cake. Tom took the cake.", []),
        ("Ann ate the cake. Tom baked another cake. Tom gave the cake to Lea.", []),
        ("Ann smashed the vase. Tom picked up the vase.", []),
    ],
)
def test_each_clash_has_just_its_sentences(text, supports):
    clashes = Reasoner(Story.from_text(text)).contradictions()
    assert [clash.support for clash in clashes] == supports
    assert all(clash.message for clash in clashes)
