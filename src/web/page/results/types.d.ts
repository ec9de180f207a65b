// What only a tournament's pages use.

interface Overview {
  /** Rendered by the arena. */
  markup: { standings: string; cross_table: string } | null;
}

interface Window {
  trustedTypes?: { createPolicy<Rules>(name: string, rules: Rules): Rules };
}
