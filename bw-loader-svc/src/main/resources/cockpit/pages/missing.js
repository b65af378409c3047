import { empty, link } from "../ui/parts.js";

export default {
  title: () => "No such page",
  load: () => null,
  view: () => empty("There is no page at this address", link("#/", "Go to the home page")),
};
