en:
  base: &a {ok: &b OK, one: x, other: y}
  menu: {<<: [*a], yes: *b}
ru:
  story: |
    a
  list: [~, "b"]
