// Which player holds this phone, and who holds the others.

import { fill, find, make, on, toast } from "./dom.js";
import { address, isOnline, live, player, refresh, state } from "./live.js";
import { newId, post, reasonFor } from "./server.js";

if (!localStorage.getItem("phone")) localStorage.setItem("phone", newId());
const phone = localStorage.getItem("phone");

export const seat = () => player(state.seats[phone])?.id;

/** With the server out of reach, no other phone can help. */
export const isOnOwnPhone = (id) => isOnline() && id !== seat() && Object.values(state.seats).includes(id);

/** The other pages of the partie name the seat in the change log too. */
function keepSeat() {
  if (seat() === undefined) localStorage.removeItem(`seat:${state.id}`);
  else localStorage.setItem(`seat:${state.id}`, seat());
}

/** The phone that started the partie came by no invitation, so it is asked once the others sit down. */
function offerSeat() {
  const isAsked = seat() !== undefined || localStorage.getItem("seatless") === state.id;
  find("#seat-offer").hidden = isAsked || state.finished || !Object.keys(state.seats).length;
}

function askForSeat() {
  const choice = ({ id, name }) =>
    make("button", { "data-seat": id, class: id === seat() && "main" }, make("bdi", {}, name));
  fill(find("#seat .who"), state.players.filter(({ left }) => !left).map(choice));
  find("#seat").showModal();
}

on("click", '[data-do="seat"]', askForSeat);
on("click", "[data-seat]", async ({ dataset }) => {
  find("#seat").close();
  if (!dataset.seat) localStorage.setItem("seatless", state.id);
  offerSeat();
  try {
    await post(`${address}/seat`, { phone, player: dataset.seat ? Number(dataset.seat) : null });
    await refresh();
  } catch (error) {
    toast(reasonFor(error));
  }
});

live.addEventListener("change", keepSeat);
live.addEventListener("change", offerSeat);
keepSeat();
offerSeat();

if (location.hash === "#join") {
  history.replaceState(null, "", address);
  if (state.mayScore && seat() === undefined) askForSeat();
}
