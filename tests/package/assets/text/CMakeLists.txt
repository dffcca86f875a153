texbake_add_assets(menu PROJECT texbake.json JOBS menu)
texbake_add_assets(title PROJECT texbake.json JOBS title OUTPUT_DIR ../data EXCLUDE_FROM_ALL)
