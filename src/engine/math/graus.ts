// The model of Graus et al., "Recipient recommendation in enterprises using communication graphs and email content"
// (SIGIR 2014). S is the sender, R a candidate recipient and E the mail.

/** Interpolation weights of equation 3. The collection weight is β = 1 − λ − γ. */
export interface Smoothing {
  lambda: number;
  gamma: number;
}

export const FINAL_SMOOTHING: Smoothing = { lambda: 0.6, gamma: 0.2 };

/** Returns the maximum likelihood estimate `count / total`, or 0 if `total` is not positive. */
export function divideOrZero(count: number, total: number): number {
  return total > 0 ? count / total : 0;
}

/** One factor of equation 3, from P(w|R,S), P(w|R) and P(w). */
export function computeWordLikelihood(
  pair: number,
  recipient: number,
  collection: number,
  smoothing: Smoothing,
): number {
  const { lambda, gamma } = smoothing;
  return lambda * pair + gamma * recipient + (1 - lambda - gamma) * collection;
}

/** Equation 4: P(S|R) as the share of R's mail that came from S. */
export function computeFrequencyLikelihood(fromSender: number, receivedByRecipient: number): number {
  return divideOrZero(fromSender, receivedByRecipient);
}

/** Equation 5: P(S|R) from the count of messages that both S and R received. */
export function computeCooccurrenceLikelihood(
  toBoth: number,
  receivedByRecipient: number,
  receivedBySender: number,
): number {
  return divideOrZero(toBoth, receivedByRecipient + receivedBySender);
}

/** Section 3.3: P(R) as the share of all mail that went to R. */
export function computeReceivedPrior(receivedByRecipient: number, messageCount: number): number {
  return divideOrZero(receivedByRecipient, messageCount);
}

/** Equation 2, as a logarithm. */
export function computeLogScore(logEmailLikelihood: number, senderLikelihood: number, prior: number): number {
  return logEmailLikelihood + Math.log(senderLikelihood) + Math.log(prior);
}

/** Returns the exponential decay weight at `age`, for the time-aware model proposed in section 6. */
export function computeDecay(age: number, halfLife: number): number {
  return Math.exp((-Math.LN2 * Math.max(age, 0)) / halfLife);
}
