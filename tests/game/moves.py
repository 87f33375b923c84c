"""The catalogue of random moves: one small function for each thing that a table can do."""

import json
from contextlib import suppress

from tests.game.simulation import GM, PLAYERS
from wergild.game import (
    attacks,
    attendance,
    characters,
    clock,
    defences,
    edits,
    estates,
    estimates,
    experience,
    fights,
    fumbles,
    gear,
    haggling,
    handovers,
    hiring,
    homebrew,
    imports,
    kits,
    loot,
    loot_tables,
    lore,
    orders,
    outfitting,
    paydays,
    pile,
    poisons,
    recruiting,
    repairs,
    rewards,
    rolls,
    sales,
    schedules,
    setup,
    sheets,
    shop,
    spoils,
    town,
    treatments,
    turns,
    wallets,
    wounds,
)
from wergild.game.enrolment import Casting
from wergild.game.events import decode
from wergild.game.events.trade import Trade
from wergild.rules.alterations import Alteration
from wergild.rules.arms import arms
from wergild.rules.book import default_rulebook
from wergild.rules.character import Stance
from wergild.rules.creation import Wishes
from wergild.rules.fumbles import FumbleKind
from wergild.rules.gear import Dose, Place
from wergild.rules.paper import Numbers
from wergild.rules.refusal import Refusal
from wergild.store.characters import CHARACTERS, ITEMS
from wergild.store.fights import BOARDS, FIGHTERS, FIGHTS
from wergild.store.journal import JOURNAL
from wergild.store.offers import OFFERS, OfferState
from wergild.store.schedules import SCHEDULES

MOVES = {}
"""Each move, and how often it is tried beside the others."""

NAMES = ("Tarn", "Mira", "Osk", "Yrsa", "Bran", "Edda", "Ulf", "Sif")
WARES = ("Dagger", "Broadsword", "Greatsword", "Scimitar", "Leather armour", "Rope")
SHEET = """
Name: {name}
STR 13 CON 14 SIZ 12 INT 11 POW 10 DEX {dex} CHA 9
Armour: leather
Broadsword {skill}/{skill}
Dagger 50/40
Dodge 40, Listen 55, First Aid 70, Plant Lore 90, Poison Lore 90
Money: 900 LB
"""


def move(weight=1):
    def register(function):
        MOVES[function] = weight
        return function

    return register


async def play(sim, chosen=None):
    """Make one move. Returns its report, or None if the game refused it."""
    chosen = chosen or sim.random.choices(list(MOVES), list(MOVES.values()))[0]
    with suppress(Refusal):
        return await chosen(sim)
    return None


async def _belonging(sim, wanted=lambda item: True):
    item = sim.pick(filter(wanted, await sim.find(ITEMS)))
    return await sim.someone(id=item.holder_id), item


async def _offer(sim, kind):
    return sim.pick(await sim.find(OFFERS, kind=kind, state=OfferState.OPEN))


async def _board(sim):
    fight = sim.pick(await sim.find(FIGHTS, ended=False))
    [board] = await sim.find(BOARDS, id=fight.id)
    return fight.id, board.step


async def _fighter(sim, fight_id):
    return await sim.someone(id=[each.id for each in await sim.find(FIGHTERS, fight_id=fight_id)])


@move(3)
async def bring_in(sim):
    user_id = sim.pick((GM, *PLAYERS))
    casting = sim.pick(
        [Casting(npc=True), Casting(owner_id=PLAYERS[0])] if user_id == GM else [Casting()]
    )
    text = SHEET.format(
        name=sim.pick(NAMES), dex=sim.pick(range(9, 17)), skill=sim.pick((60, 95, 95))
    )
    preview = await imports.preview(sim.caller(user_id), imports.Pasted(text, casting))
    return await imports.accept(sim.caller(user_id), preview.offer_id)


@move()
async def roll_up(sim):
    user_id = sim.pick((GM, *PLAYERS))
    casting = Casting(npc=user_id == GM and sim.chance(50))
    prospect = await recruiting.start(sim.caller(user_id), casting, sim.pick(NAMES), Wishes())
    return await recruiting.accept(sim.caller(user_id), prospect.offer_id)


@move()
async def bring_in_files(sim):
    user_id, names = sim.pick((GM, *PLAYERS)), sim.random.sample(NAMES, 2)
    text = "Name,CON,Weapons,Money\n" + "\n".join(f"{n},12,Dagger 50/40,9 LB" for n in names)
    if sim.chance(50):
        export = await sheets.export(sim.gm(), (await sim.someone()).name)
        text = json.dumps(json.loads(export.content) | {"name": names[0]})
    preview = await imports.preview(sim.caller(user_id), imports.Pasted(text, Casting()))
    return await imports.accept(sim.caller(user_id), preview.offer_id)


@move(3)
async def approve(sim):
    return await kits.answer(
        sim.gm(), (await _offer(sim, "KitRequest")).id, approved=sim.chance(85)
    )


@move(2)
async def edit(sim):
    one = await sim.someone()
    user_id = sim.acting_for(one).user_id
    offer_id, editing = await edits.begin(sim.caller(user_id), one.id)
    text = sim.pick(
        [
            editing.text.replace(one.name, sim.pick(NAMES)),
            editing.text.replace("CON 14", "CON 7"),
            f"{editing.text}\nScimitar 45/45",
            f"{editing.text}\nMoney: 40 LB",
        ]
    )
    return await edits.save(sim.caller(user_id), offer_id, text)


@move()
async def retire(sim):
    farewell = await characters.farewell(sim.gm(), (await sim.someone()).name)
    return await characters.retire(sim.gm(), farewell.offer_id)


@move()
async def use(sim):
    one = await sim.someone()
    return await characters.use(sim.acting_for(one), one.name)


@move()
async def seat_owner(sim):
    return await characters.seat_owner(sim.gm(), (await sim.someone()).id)


@move()
async def take_stance(sim):
    return await characters.take_stance(sim.gm(), sim.pick(Stance), (await sim.someone()).name)


@move()
async def reveal(sim):
    return await characters.reveal(sim.gm(), (await sim.someone(revealed=False)).id)


@move()
async def roll(sim):
    name = (await sim.someone()).name
    return await rolls.roll(sim.gm(), "Listen", secret=sim.chance(30), character=name)


@move()
async def roll_talent(sim):
    return await rolls.roll_talent(sim.gm(), (await sim.someone()).id, "Listen")


@move()
async def quick_attack(sim):
    return await attacks.quick(sim.gm(), Numbers(60, "1D8+1", parry=40, hp=12))


@move(8)
async def attack(sim):
    striker, victim = await sim.someone(), await sim.someone()
    weapon = sim.pick((None, None, "Dagger"))
    return await attacks.attack(sim.acting_for(striker), victim.name, weapon, 0, striker.name)


@move(16)
async def defend(sim):
    offer = await _offer(sim, "PendingAttack")
    victim = await sim.someone(id=offer.character_id)
    async with sim.records() as records:
        events = decode((await records.get(JOURNAL, offer.shown_by)).events)
    [asked] = [each for each in events if getattr(each, "offer_id", None) == offer.id]
    keys = [answer.key for answer in asked.answers]
    answer = sim.pick([*keys, *keys, defences.TAKE_IT, defences.CANCEL])
    return await defences.defend(
        sim.acting_for(victim), offer.id, answer, from_board=sim.chance(50)
    )


@move(10)
async def riposte(sim):
    return await defences.riposte(
        sim.gm(), (await _offer(sim, "Riposte")).id, wanted=sim.chance(70)
    )


@move(2)
async def start_fight(sim):
    return await fights.start(sim.gm())


@move(4)
async def join_fight(sim):
    one = await sim.someone()
    return await fights.add(sim.gm(), one.name, sim.pick((1, 1, 2)) if one.npc else 1)


@move()
async def add_foe(sim):
    return await fights.add_foe(sim.gm(), "Thug", await _board(sim))


@move()
async def leave_fight(sim):
    fight_id, _ = await _board(sim)
    return await fights.remove(sim.gm(), (await _fighter(sim, fight_id)).name)


@move()
async def end_fight(sim):
    return await fights.end(sim.gm(), await _board(sim))


@move(6)
async def advance(sim):
    return await fights.advance(sim.gm(), await _board(sim))


@move()
async def give_turn(sim):
    tapped = await _board(sim)
    return await fights.give_turn(sim.gm(), (await _fighter(sim, tapped[0])).id, tapped)


@move()
async def change_sides(sim):
    tapped = await _board(sim)
    return await fights.set_side(sim.gm(), (await _fighter(sim, tapped[0])).id, None, tapped)


@move()
async def set_ground(sim):
    return await fights.set_ground(sim.gm(), (await _board(sim))[0], hard=sim.chance(50))


@move(20)
async def take_turn(sim):
    fight_id, step = await _board(sim)
    [fight] = await sim.find(FIGHTS, id=fight_id)
    mover = await sim.someone(id=fight.turn_id or 0)
    chosen, choice = sim.pick([*turns.Move, turns.Move.ATTACK, turns.Move.ATTACK]), ""
    if chosen is turns.Move.ATTACK:
        choice = (await _fighter(sim, fight_id)).id
    elif chosen is turns.Move.PICK_UP:
        choice = sim.pick(mover.gear).id
    elif chosen is turns.Move.ARM:
        choice = sim.pick(arms(mover, default_rulebook())).key
    return await turns.take(sim.acting_for(mover), fight_id, step, chosen, str(choice))


@move(2)
async def damage(sim):
    amount = sim.pick(("1D3", "1D8", "2D8"))
    return await wounds.damage(sim.gm(), (await sim.someone()).name, amount, armour=sim.chance(50))


@move(3)
async def heal(sim):
    one = await sim.someone()
    return await wounds.heal(sim.gm(), one.name, "2D6", revive=one.body.dead)


@move()
async def fall(sim):
    return await wounds.fall(sim.gm(), (await sim.someone()).name, "4 m")


@move()
async def injure(sim):
    return await wounds.injure(sim.gm(), (await sim.someone()).name)


@move(2)
async def fumble(sim):
    return await fumbles.fumble(sim.gm(), sim.pick(FumbleKind), (await sim.someone()).name)


@move(2)
async def stand(sim):
    return await fumbles.stand(sim.gm(), (await sim.someone(prone=True)).id)


@move(2)
async def poison(sim):
    dose = Dose(sim.pick(range(1, 6)), sim.pick((None, 14)))
    return await poisons.apply(sim.gm(), (await sim.someone()).name, dose)


@move(2)
async def cure(sim):
    return await poisons.cure(sim.gm(), (await sim.someone()).name)


@move(2)
async def pass_time(sim):
    name = (await sim.someone()).name if sim.chance(30) else None
    preview = await clock.preview(sim.gm(), sim.pick(("1 minute", "2 hours", "8 days")), name)
    return await clock.let_pass(sim.gm(), preview.offer_id)


@move(2)
async def brew(sim):
    kind, name = sim.pick((None, 1, 2, 3, 4, 5)), (await sim.someone()).name
    return await lore.brew(sim.gm(), kind, name, potency=None, sleep=False)


@move(2)
async def forage(sim):
    plant = sim.pick(each for each in default_rulebook().plants if each.item)
    return await lore.forage(sim.gm(), plant.item, (await sim.someone()).id)


@move(2)
async def first_aid(sim):
    patient, healer = await sim.someone(), await sim.someone()
    return await treatments.first_aid(sim.acting_for(healer), patient.name, healer.name)


@move(4)
async def use_item(sim):
    owner, item = await _belonging(sim, lambda item: not (item.weapon or item.armour))
    return await treatments.use(sim.gm(), item.id, (await sim.someone()).name, owner.id)


@move(4)
async def coat(sim):
    owner, item = await _belonging(sim, lambda item: item.dose)
    return await treatments.coat(sim.gm(), item.id, "Broadsword", owner.id)


@move(3)
async def buy(sim):
    quote = await shop.quote(sim.gm(), sim.pick(WARES), None, None, (await sim.someone()).id)
    return await shop.buy(sim.gm(), quote.offer_id)


@move(2)
async def sell(sim):
    owner, item = await _belonging(sim)
    return await sales.sell(sim.gm(), (await sales.quote(sim.gm(), item.id, 1, owner.id)).offer_id)


@move()
async def run_town(sim):
    changes = town.Changes(prices=sim.pick(("0.5", "2")), reset=sim.chance(30))
    return await town.change(sim.gm(), changes)


@move()
async def limit_stock(sim):
    return await town.limit(sim.gm(), sim.pick(WARES), sim.pick((None, 1, 3)))


@move()
async def haggle(sim):
    quote = await shop.quote(sim.gm(), sim.pick(WARES), None, None, (await sim.someone()).id)
    return await haggling.haggle(sim.gm(), Trade.BUY, quote.offer_id, "10% off")


@move()
async def ask_for_unlisted(sim):
    buyer = await sim.someone()
    return await haggling.ask_for_unlisted(sim.acting_for(buyer), "Harp", "$9", 1, buyer.name)


@move(2)
async def answer_bargain(sim):
    offer = sim.pick(await sim.find(OFFERS, kind="Bargain", state=OfferState.OPEN))
    if sim.chance(25):
        return await haggling.counter(sim.gm(), offer.id, "5")
    return await (haggling.agree if sim.chance(75) else haggling.refuse)(sim.gm(), offer.id)


@move(3)
async def repair(sim):
    owner, item = await _belonging(sim, lambda item: item.grade)
    quote = await repairs.quote(sim.gm(), item.id, None, owner.id)
    return await repairs.repair(sim.gm(), quote.offer_id)


@move(2)
async def ready(sim):
    owner, item = await _belonging(sim)
    return await gear.ready(sim.acting_for(owner), item.id, owner.id)


@move(2)
async def pick_up(sim):
    owner, item = await _belonging(sim, lambda item: item.place is Place.GROUND)
    return await gear.pick_up(sim.acting_for(owner), owner.id, item.id)


@move()
async def put_away(sim):
    owner, item = await _belonging(sim, lambda item: item.place is Place.READY)
    return await gear.put_away(sim.acting_for(owner), item.id, owner.id)


@move(2)
async def drop(sim):
    owner, item = await _belonging(sim)
    return await gear.drop(sim.acting_for(owner), item.name, None, owner.name)


@move()
async def discard(sim):
    owner, item = await _belonging(sim)
    return await gear.discard(sim.acting_for(owner), item.name, None, owner.name)


@move(2)
async def give(sim):
    (owner, item), taker = await _belonging(sim), await sim.someone()
    return await gear.give(sim.acting_for(owner), item.name, taker.name, 1, owner.name)


@move(3)
async def mishap(sim):
    owner, item = await _belonging(sim, lambda item: item.grade)
    return await gear.mishap(sim.gm(), item.name, owner.name)


@move()
async def add_gear(sim):
    return await outfitting.add(
        sim.gm(), sim.pick(WARES), 2, None, (await sim.someone()).name, False
    )


@move(2)
async def alter_gear(sim):
    owner, item = await _belonging(sim)
    change = sim.pick((Alteration(magic=True), Alteration(points="5"), Alteration(name="Biter")))
    return await outfitting.alter(sim.gm(), item.name, change, owner.name)


@move(3)
async def pay(sim):
    payer, to = await sim.someone(), "party" if sim.chance(20) else (await sim.someone()).name
    return await wallets.pay(sim.acting_for(payer), to, sim.pick(("7", "800")), None, payer.name)


@move()
async def adjust(sim):
    return await wallets.adjust(sim.gm(), (await sim.someone()).name, sim.pick(("+500", "-500")))


@move()
async def give_loot(sim):
    haul = sim.pick(("3D20 LB", "7 SB, good dagger, rope, 1D2 gems, a key"))
    preview = await loot.preview(sim.gm(), haul, each=sim.chance(50))
    return await loot.give(sim.gm(), preview.offer_id)


@move(3)
async def claim(sim):
    line, winner = sim.pick((await pile.show(sim.gm())).lines), await sim.someone()
    return await pile.claim(sim.acting_for(winner), line.offer_id, winner.id)


@move()
async def clear_pile(sim):
    preview = await pile.preview_clearance(sim.gm(), sell=sim.chance(70))
    return await pile.clear(sim.gm(), preview.offer_id)


@move(2)
async def take_spoils(sim):
    preview = sim.pick(filter(None, [await spoils.preview(sim.gm())]))
    return await spoils.take(sim.gm(), preview.offer_id)


@move(2)
async def close_adventure(sim):
    preview = await rewards.preview(sim.gm())
    return await sim.pick((rewards.pay, rewards.close_unpaid))(sim.gm(), preview.offer_id)


@move(2)
async def improve(sim):
    which = experience.EVERYONE if sim.chance(50) else (await sim.someone()).id
    return await experience.improve(sim.gm(), which)


@move()
async def change_loot_table(sim):
    table = sim.pick(await loot_tables.every(sim.gm()))
    if table.own and sim.chance(50):
        return await loot_tables.delete(sim.gm(), table.id)
    typed = loot_tables.TypedTable(max(table.id, loot_tables.NEW), sim.pick(NAMES[:2]), "2D6 LB")
    return await loot_tables.save(sim.gm(), typed)


@move()
async def schedule_loot(sim):
    dues, to = sim.pick(("1D6 LB", "-400 LB")), (await sim.someone()).name
    preview = await schedules.preview(sim.gm(), dues, "every game hour", to)
    return await schedules.start(sim.gm(), preview.offer_id)


@move()
async def manage_schedule(sim):
    change = sim.pick((schedules.pause, schedules.resume, schedules.cancel, paydays.collect))
    return await change(sim.gm(), sim.pick(await sim.find(SCHEDULES)).id)


@move()
async def hire(sim):
    employer = await sim.someone()
    asking = sim.acting_for(employer)
    quote = await hiring.quote(asking, "3", sim.pick(("1 day", None)), 1, None, employer.name)
    return await hiring.hire(asking, quote.offer_id, daily=True)


@move()
async def reprice(sim):
    prices = f"name,price\n{sim.pick(('Dagger', 'Meat'))},{sim.pick((1, 50, 100))}"
    preview = await homebrew.preview_file(sim.gm(), "prices.csv", prices)
    return await homebrew.adopt(sim.gm(), preview.offer_id if preview else 0)


@move()
async def change_setup(sim):
    setting = sim.pick(("approval", "riposte", "rest"))
    return await setup.change(sim.gm(), setup.Changes(**{setting: sim.chance(50)}))


@move(2)
async def order(sim):
    buyer = await sim.someone()
    asking = sim.acting_for(buyer)
    if sim.chance(30):
        quote = await estimates.commission(asking, "Wool", None, None, None, None, buyer.name)
    else:
        blank = await estimates.design(asking, buyer.name)
        quote = await estimates.adjust(asking, blank.offer_id, "sample=Sneaking")
    return await orders.place(asking, quote.offer_id)


@move(2)
async def answer_order(sim):
    answer = orders.approve if sim.chance(85) else orders.decline
    return await answer(sim.gm(), (await _offer(sim, "OrderRequest")).id)


@move(2)
async def use_or_recharge(sim):
    owner, item = await _belonging(sim, lambda item: item.special)
    asking = sim.acting_for(owner)
    if item.charges:
        return await treatments.use(asking, item.id, None, owner.id)
    quote = await estimates.recharge(asking, item.id, owner.id, crafter=sim.chance(50))
    return await orders.place(asking, quote.offer_id)


@move()
async def hand_over(sim):
    owner_id = sim.pick((*PLAYERS, GM)) if sim.chance(80) else None
    return await handovers.hand_over(
        sim.gm(), (await sim.someone()).name, owner_id, npc=not owner_id
    )


@move()
async def mark_attendance(sim):
    return await attendance.mark(sim.gm(), sim.pick(PLAYERS), absent=sim.chance(40))


@move(2)
async def bequeath(sim):
    dead = sim.pick(each for each in await sim.find(CHARACTERS) if each.body.dead)
    heir_id = (await sim.someone()).id if sim.chance(50) else None
    preview = await estates.preview(sim.gm(), dead.id, heir_id)
    return await estates.pass_on(sim.gm(), preview.offer_id)


OPENING = (*[bring_in] * 5, *[approve] * 3, start_fight, join_fight, join_fight, advance)
"""Moves that get a fight under way, which chance alone would take long to do."""
