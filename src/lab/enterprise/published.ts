// Results of Graus et al. (SIGIR 2014), keyed by the corresponding ranker name. Arrays are LOW, MED, HIGH, ALL.

/** Graph only, on Enron. */
export const TABLE_2: Record<string, number[]> = {
  "graus-graph-co-pagerank": [0.2207, 0.1961, 0.1016, 0.1755],
  "graus-graph-pagerank": [0.1488, 0.2334, 0.1213, 0.1676],
  "graus-graph-co": [0.2317, 0.2116, 0.1169, 0.1893],
  "graus-graph": [0.4365, 0.3857, 0.206, 0.348],
};

/** Content only, on Enron, for all users; the names give λ and γ. */
export const TABLE_3: Record<string, number> = {
  "graus-content-0.2-0.2": 0.467,
  "graus-content-0.2-0.4": 0.4699,
  "graus-content-0.2-0.6": 0.4752,
  "graus-content-0.4-0.2": 0.507,
  "graus-content-0.4-0.4": 0.5095,
  "graus-content-0.6-0.2": 0.5258,
};

/** CG, EC and CG+EC, on Enron. */
export const TABLE_4: Record<string, number[]> = {
  "graus-graph": TABLE_2["graus-graph"]!,
  "graus-content": [0.5757, 0.5161, 0.4779, 0.5258],
  graus: [0.5833, 0.5325, 0.4853, 0.5362],
};

/** Section 5.2: the slope of the trend line. */
export const SLOPES: Record<string, number> = { "graus-graph": -1.38e-4, "graus-content": 1.36e-4, graus: 1.27e-4 };

/** Section 5.3: the mean of Kendall's tau. */
export const TAUS: Record<string, number> = {
  "graus-graph, graus-content": 0.0471,
  "graus-graph, graus": 0.0562,
  "graus-content, graus": 0.7425,
};
