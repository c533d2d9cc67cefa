"""What the sample parties have to say of their evenings. The dice add the rest."""

from typing import NamedTuple


class Evening(NamedTuple):
    title: str
    treasure: str  # what the XP and coin were for
    write_up: str
    rolls: dict[str, str]  # a note for the first roll of each skill
    note: str = ""


DOBS_END = {"cause": "Went down the well to fetch the rope", "last_words": "It’s quite dry, really"}

ON_THE_SALT_ROAD = [
    Evening(
        "The toll bridge",
        "The toll keeper’s strongbox",
        "The toll was nine coin. We spent three hours not paying it.\n\n"
        "Wren went under the bridge, Fenn went round it, and Brother Io went straight up to the "
        "window and confessed. The keeper took one look at his habit and asked whether he had "
        "come **about the bell**. Io said yes. Io does not know what bell.",
        {"Climb": "the river bank, through nettles", "Open Locks": "the toll keeper’s strongbox"},
        "We owe the toll keeper nine coin and an apology.",
    ),
    Evening(
        "Wet boots",
        "A pedlar’s pack, and no pedlar",
        "Hild knew a short cut across the marsh. It saved us a mile and took two days.\n\n"
        "Halfway over we found a pedlar’s pack, neatly buckled, and hoofprints all round it. "
        "They came out of the sea, and they went back in.",
        {"Ride": "the mule, who had opinions", "Search": "the pedlar’s pack"},
    ),
    Evening(
        "The bell tower",
        "The sexton’s hush money",
        "Saltby has a bell tower, a bell rope and a man who is paid to pull it. It has no bell. "
        "Every evening he pulls the rope anyway, and the whole town stops to listen.\n\n"
        "Scratched on the beam where it hung:\n\n> Three keys, one tide. Do not ring it for us.",
        {"Climb": "the bell tower, in the rain", "Persuade": "the sexton, over his third cider"},
        "Nobody in town will say the word “bell”.",
    ),
    Evening(
        "A porter for hire",
        "Clearing the crabs out of the salt store",
        "We have hired a porter. His name is Dob, and he has terms.\n\n"
        "- two coin a day\n- no boats\n- somebody writes to his mother\n\n"
        "The crabs in the salt store were the size of dogs. Dob held the lantern throughout, and "
        "afterwards asked whether anyone wanted the claws.",
        {"Stealth": "past the sleeping crabs", "Search": "every barrel in the store"},
        "Dob carries everything and asks no questions.",
    ),
    Evening(
        "Low tide",
        "The wreck of the Patient Margaret",
        "At the lowest tide of the year you can walk to the wreck. Getting *back* is another "
        "matter, as Fenn pointed out at the time, and several times since.\n\n"
        "From her mast we saw a steeple, far out, standing in the sea.",
        {"Ride": "across the flats before the tide", "Climb": "what is left of the mast"},
    ),
    Evening(
        "Under the fish market",
        "Selling the Grey Hands their own ledger",
        "Wren took us to meet her old colleagues, who were delighted to see her and locked the "
        "door.\n\nThe Locksmith remembers cutting three keys, forty years ago, for a ferryman "
        "who paid in wet silver. He still has the silver. It is still wet.",
        {"Open Locks": "with a bent fish hook", "Hear Noise": "breathing, behind the ice"},
        "Do not eat anything down there.",
    ),
    Evening(
        "The ferryman’s coat",
        "The silver in the ferryman’s hem",
        "The ferryman is dead, but his coat still works the crossing. Nobody local finds this "
        "odd. Dob, citing his terms, walked round.\n\n"
        "Io kept it talking while Wren went through its pockets. She came back with two keys, "
        "and says that there were only two.",
        {"Search": "the ferryman’s coat", "Persuade": "small talk with a coat"},
        "The beam said three keys.",
    ),
    Evening(
        "Hooves in the fog",
        "A fog rider’s bridle",
        "Seven riders followed us all day, never nearer and never farther. At dusk Hild got "
        "tired of it and charged.\n\nShe brought back a bridle, full of seaweed. There are now "
        "six riders.",
        {"Hear Noise": "hooves, a long way off", "Ride": "straight at them"},
    ),
    Evening(
        "The well",
        "What was at the bottom",
        "The way to the chapel is down the well at Gull Farm. Hild said that she had a bad "
        "feeling about it, but Hild says that of every well.\n\n"
        "Then we dropped the rope, and while we were arguing about whose fault it was, Dob put "
        "down the luggage and went to get it. The tide comes into that well **from below**.\n\n"
        "Io has written to his mother.",
        {"Climb": "down the well, too late", "Hear Noise": "for anything at all"},
        "Poor Dob. Hild was right about wells.",
    ),
    Evening(
        "Salt and silver",
        "The salt merchant’s conscience",
        "We carried our own luggage, and nobody spoke much.\n\n"
        "It was the merchant’s grandfather who sold the bell, and the sea that bought it. We "
        "explained this to the merchant at some length. Dob’s mother now owns a salt pan.",
        {"Stealth": "in borrowed livery", "Persuade": "with Hild standing behind him"},
    ),
    Evening(
        "The drowned chapel",
        "The chapel plate, and the bell",
        "Three locks, two keys, and the water at our knees. Then Wren coughed, and found that "
        "there had been a third key in her boot all along.\n\n"
        "The pews were full. At the back, holding our rope, neatly coiled, sat Dob. He kept the "
        "door open for us while we got the bell out.",
        {"Open Locks": "the third lock, under water", "Stealth": "up the aisle, during the hymn"},
        "Found the bell. It rings by itself.",
    ),
    Evening(
        "The road home",
        "Bringing the bell back to Saltby",
        "We came home by the toll bridge, and paid. Eighteen coin, counting last time.\n\n"
        "The bell is back in its tower, with a sock on the clapper. Still to settle:\n\n"
        "1. Who sent the riders?\n2. Why are there seven of them again?\n"
        "3. Why is the seventh carrying the others’ luggage?",
        {"Ride": "with a bell across the saddle", "Climb": "the bell tower, one last time"},
        "Same time next week. Bring dry socks.",
    ),
]

ON_BARROW_HILL = [
    Evening(
        "The first mound",
        "A dead king’s second-best cups",
        "Three stones stand before the door. Marrow read the first, Sedge moved the second, and "
        "Old Tam, who has been in barrows before, went and stood a long way off.",
        {"Tinker": "the counterweight in the tomb door"},
        "Leave the third stone alone.",
    ),
    Evening(
        "Marrow’s toad goes missing",
        "What the toad was sitting on",
        "We searched two mounds and a bog. He was on the throne in the third mound, and the "
        "wights were **bowing**.",
        {"Search": "for the toad", "Bushcraft": "very small tracks"},
    ),
    Evening(
        "An audience with the toad",
        "Tribute",
        "His Majesty is pleased to let us keep whatever we can carry. Marrow says that it has "
        "gone to his head.",
        {"Languages": "the proper way to address him"},
    ),
    Evening(
        "The third stone",
        "Running away with the handcart",
        "Somebody touched the third stone. We have agreed not to say that it was Sedge.",
        {"Climb": "out, quickly"},
    ),
    Evening(
        "An abdication",
        "The crown, toad size",
        "It turns out that the kings of Barrow Hill are buried at midsummer, ready or not. The "
        "toad is back in Marrow’s pocket, and does not wish to discuss it.",
        {"Stealth": "with a king in one pocket"},
    ),
]

AT_THE_FOG_OFFICE = [
    Evening(
        "Lost property",
        "A finder’s fee",
        "Somebody has handed in a lighthouse. It is four inches tall, and it is **lit**.\n\n"
        "Miss Quill gave it a ticket and put it on the shelf with the umbrellas.",
        {"Search": "the umbrellas, one by one"},
        "Ticket 4471. Do not blow on it.",
    ),
    Evening(
        "The keeper calls",
        "Harbour dues, refunded",
        "A very wet man came to ask after a lighthouse, but could not describe it. Rules are "
        "rules. Dr Vane followed him as far as the end of the pier, where he kept walking.",
        {"Stealth": "down the pier, in galoshes"},
    ),
    Evening(
        "Small craft",
        "Salvage",
        "There are now three ships wrecked among the umbrellas. Constable Birk has taken "
        "statements from the survivors, with a magnifying glass.",
        {"Listen": "to some very small sailors"},
    ),
    Evening(
        "The archive",
        "Overdue fines, collected",
        "The coast was eleven miles longer in the old charts. Every year somebody hands in a "
        "bit of it, and nobody ever claims it.",
        {"Lore": "the charts of the old coast"},
        "Look in the cellar. Bring a boat.",
    ),
    Evening(
        "Returned to owner",
        "The thanks of the Admiralty",
        "We put it back on its rock and stood well clear. Miss Quill made the keeper sign for it.",
        {"Climb": "the rock, with a hatbox"},
    ),
]
