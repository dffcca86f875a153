## A comment
-brand = { $case ->
   *[nom] Spil
    [gen] Spils
}
    .gender = neuter
title = { -brand(case: "gen") } menu
    .tip =
        Two
          lines, { title }
mail = { $n ->
[0] {"\u007B"}
*[other] { NUMBER($n) } { -brand.gender ->
        [neuter] et
       *[other] en
    }
}
