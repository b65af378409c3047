// The objects and fields of the catalog and the model.

import { path } from "../core/api.js";
import { href } from "../core/view.js";

export const TYPES = {
  cube: "Cube",
  dso: "DSO",
  "master-data": "Master data",
  multiprovider: "MultiProvider",
  infoset: "InfoSet",
  query: "Query",
  destination: "Destination",
  chain: "Chain",
  datasource: "DataSource",
  dtp: "DTP",
  source: "Source",
  application: "Application",
  table: "Table",
  field: "Field",
};

export const lineageOf = ({ type, name }) => href(path`/search/${type}/${name}`);
