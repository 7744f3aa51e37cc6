// Fields for every part of a round. Each part is {element, read}; read() gives its share of the round's JSON.

import { amount, readAmount } from "../shared/amounts.js";
import { el } from "../shared/dom.js";
import { cardName, faceName, sixFaces } from "../shared/pieces.js";
import { t } from "../shared/strings.js";

const labelled = (label, control) => el("label", { class: "field" }, el("span", {}, label), control);
const thirds = (parts) => el("div", { class: "thirds" }, parts.map((part) => part.element));

// One player's fields, folded away under what the ledger has for them now.
function seat(name, now, ...fields) {
  const summary = el("summary", {}, `${name}: ${now}`);
  return el("details", { "aria-label": name }, summary, el("div", { class: "stack" }, fields));
}

function choice(label, options, chosen) {
  const items = options.map(([value, text]) => el("option", { value, selected: value === (chosen ?? "") }, text));
  const select = el("select", {}, items);
  return { element: labelled(label, select), read: () => select.value, now: select.selectedOptions[0].text };
}

function tokens(label, value, { signed = false } = {}) {
  const shown = value ? amount(value) : "";
  const input = el("input", { value: shown, inputmode: signed ? "text" : "decimal", autocomplete: "off" });
  const read = () => {
    if (input.value === shown) return value ?? 0;
    return input.value.trim() ? readAmount(input.value, { signed }) : 0;
  };
  return { element: labelled(label, input), read };
}

// An object of what each part reads, without those that are empty.
async function gather(parts) {
  const read = await Promise.all(Object.entries(parts).map(async ([key, part]) => [key, await part.read()]));
  return Object.fromEntries(read.filter(([, value]) => value));
}

const each = (keys, make) => Object.fromEntries(keys.map((key) => [key, make(key)]));

function diceRound({ round, players, names, sixth }) {
  const faces = sixFaces(sixth);
  const options = faces.map((face) => [face, faceName(face)]);
  const dice = round.dice.map((face, place) => choice(t("Die %(number)s", { number: place + 1 }), options, face));
  const bets = each(players, (player) => {
    const fields = each(faces, (face) => tokens(faceName(face), round.bets[player]?.[face]));
    const placed = Object.entries(round.bets[player] ?? {}).map(([face, bet]) => `${faceName(face)} ${amount(bet)}`);
    const read = async () => {
      const wager = await gather(fields);
      return Object.keys(wager).length ? wager : null;
    };
    return { element: seat(names[player], placed.join(", ") || t("no bet"), thirds(Object.values(fields))), read };
  });
  return {
    element: [thirds(dice), el("div", {}, Object.values(bets).map((part) => part.element))],
    read: async () => ({ dice: dice.map((die) => die.read()), bets: await gather(bets) }),
  };
}

function hand(held, deck) {
  const state = held === "folded" ? held : held && "shown";
  const states = [["shown", t("Shown")], ["folded", t("Folded")], ["", t("Not dealt in")]];
  const status = choice(t("Hand"), states, state);
  const options = [["", "?"], ...deck.map((card) => [card, cardName(card)])];
  const cards = [0, 1, 2].map((place) =>
    choice(t("Card %(number)s", { number: place + 1 }), options, state === "shown" ? held[place] : ""),
  );
  const row = thirds(cards);
  const showCards = () => (row.hidden = status.read() !== "shown");
  status.element.addEventListener("input", showCards);
  showCards();
  const read = () => (status.read() === "shown" ? cards.map((card) => card.read()).filter(Boolean) : status.read());
  const now = state === "shown" ? cards.map((card) => card.now).join(", ") : status.now;
  return { element: [status.element, row], read, now };
}

function calledResult({ round, dealt }, player) {
  const options = [["won", t("Won")], ["lost", t("Lost")]];
  if (round.results) options.push(["tied", t("Tied")]);
  if (!round.playoff_of) options.push(["", t("Not dealt in")]);
  if (round.results) return choice(t("Result"), options, round.results[player]);
  return choice(t("Result"), options, round.winners.includes(player) ? "won" : dealt.includes(player) ? "lost" : "");
}

function cardRound(about) {
  const { round, names, deck } = about;
  const players = round.playoff_of ? about.dealt : about.players;
  const held = each(players, (player) => (round.hands ? hand(round.hands[player], deck) : calledResult(about, player)));
  const bets = each(round.bets ? players : [], (player) => tokens(t("Bet"), round.bets[player]));
  const stake = "stake" in round && tokens(t("Stake"), round.stake);
  const read = async () => {
    const dealt = await gather(held);
    const changed = round.bets ? { bets: await gather(bets) } : stake ? { stake: await stake.read() } : {};
    if (round.hands) return { ...changed, hands: dealt };
    if (round.results) return { ...changed, results: dealt };
    const winners = Object.keys(dealt).filter((player) => dealt[player] === "won");
    return round.playoff_of ? { winners } : { ...changed, winners, players: Object.keys(dealt) };
  };
  const seats = players.map((id) => seat(names[id], held[id].now, bets[id]?.element, held[id].element));
  return { element: [stake && stake.element, el("div", {}, seats)], read };
}

function freeRound({ round, players, names }) {
  const name = (account) => names[account] ?? t("The supply");
  const changes = each([...players, "supply"], (id) => tokens(name(id), round.changes[id], { signed: true }));
  return { element: thirds(Object.values(changes)), read: async () => ({ changes: await gather(changes) }) };
}

export function roundEditor(about) {
  const { round, players, names } = about;
  const dealer = choice(t("Dealer"), players.map((player) => [player, names[player]]), round.dealer);
  const body = ({ "bau-cua": diceRound, free: freeRound }[round.game] ?? cardRound)(about);
  return {
    element: el("div", { class: "stack" }, dealer.element, body.element),
    read: async () => ({ ...round, dealer: dealer.read(), ...(await body.read()) }),
  };
}
