# The reader of baked atlases. It takes only inline functions from src/base, so it needs no symbol
# of the texbake library.
add_library(texbake_baked
  atlas.c characters.c json.c layout.c line.c load.c loader.c locales.c message.c message_load.c reader.c)
texbake_publish(texbake_baked baked)
target_link_libraries(texbake_baked PRIVATE ${TEXBAKE_CJSON_TARGET})
