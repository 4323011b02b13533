import type { RowModel } from "./autocomplete/rerank.ts";
import rows from "./autocomplete/weights.json" with { type: "json" };
import type { RankerModel } from "./ranker/model.ts";
import ranker from "./ranker/weights.json" with { type: "json" };
import type { WarningModel } from "./warnings/model.ts";
import warnings from "./warnings/weights.json" with { type: "json" };

/** The output of `npm run train`. The warning and row models are trained on the ranker's scores. */
export interface Models {
  ranker: RankerModel;
  warnings: WarningModel;
  rows: RowModel;
}

export const SHIPPED_MODELS: Models = { ranker, warnings, rows };
