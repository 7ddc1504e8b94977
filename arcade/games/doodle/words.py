"""The words that a match asks for, and those that count as the same thing.

Every prompt is one that the shipped network knows well. None is a weapon, or otherwise unfit for a classroom.
"""


def _listed(text: str) -> tuple[str, ...]:
    return tuple(word.strip() for word in text.split(","))


EASY = _listed("""
    apple, butterfly, cactus, candle, car, carrot, cat, clock, cloud, crown, cup, donut, door, envelope, eye,
    eyeglasses, fish, flower, hand, hat, house, ice cream, key, ladder, light bulb, lightning, lollipop, mountain,
    mushroom, pants, rain, rainbow, sailboat, smiley face, snail, snowman, sock, stairs, star, sun, t-shirt, table,
    tent, tree, umbrella, chair
""")
NORMAL = _listed("""
    The Eiffel Tower, airplane, alarm clock, angel, banana, bed, bee, bicycle, birthday cake, book, bowtie, bridge,
    broom, bus, calculator, camera, campfire, castle, church, computer, diamond, ear, fence, flashlight, floor lamp,
    fork, giraffe, grapes, guitar, hamburger, hammer, headphones, helicopter, hot air balloon, hourglass,
    house plant, mailbox, mouth, necklace, nose, octopus, palm tree, paper clip, parachute, pear, pencil, pineapple,
    pizza, popsicle, rabbit, scissors, see saw, shorts, skateboard, snowflake, spider, strawberry, swing set, teapot,
    television, tennis racquet, toothbrush, tornado, traffic light, whale, windmill, wristwatch
""")
HARD = _listed("""
    The Mona Lisa, ambulance, ant, anvil, backpack, bat, binoculars, bulldozer, camel, ceiling fan, chandelier, crab,
    cruise ship, drill, drums, dumbbell, elephant, fire hydrant, fireplace, flamingo, flip flops, harp,
    hedgehog, horse, hospital, kangaroo, lighthouse, lion, megaphone, mermaid, microwave, owl, penguin, piano,
    pig, radio, rhinoceros, roller coaster, rollerskates, saxophone, scorpion, sea turtle, shark, sheep,
    sink, snorkel, squirrel, stethoscope, submarine, swan, teddy-bear, toilet, tooth, tractor, train, washing machine,
    zebra
""")

_LOOK_ALIKES = [
    frozenset(_listed(group))
    for group in (
        "cup, mug, coffee cup",
        "cake, birthday cake",
        "bus, school bus",
        "tornado, hurricane",
        "guitar, violin, cello",
        "face, smiley face",
        "computer, laptop",
        "bicycle, motorbike",
        "house, barn",
        "pencil, crayon, marker",
        "radio, stereo",
        "fan, ceiling fan",
        "bear, teddy-bear",
        "duck, swan",
    )
]


def accepted(word: str) -> frozenset[str]:
    """The word, and any that people draw in just the same way."""
    return next((group for group in _LOOK_ALIKES if word in group), frozenset([word]))
