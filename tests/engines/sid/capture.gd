# Draws recipe.gd into shot_N.png for each scale. The user arguments are WIDTH HEIGHT GREY SCALE...
extends SceneTree

func _initialize():
    var arguments := Array(OS.get_cmdline_user_args()).map(func(text): return int(text))
    RenderingServer.set_default_clear_color(Color8(arguments[2], arguments[2], arguments[2]))

    var node: Node2D = load("res://recipe.gd").new()
    var viewport := SubViewport.new()
    viewport.disable_3d = true
    viewport.render_target_update_mode = SubViewport.UPDATE_ALWAYS
    viewport.add_child(node)
    root.add_child(viewport)

    var scales := arguments.slice(3)
    for index in scales.size():
        viewport.size = Vector2i(arguments[0], arguments[1]) * scales[index]
        node.scale = Vector2.ONE * scales[index]
        await process_frame
        await RenderingServer.frame_post_draw
        viewport.get_texture().get_image().save_png("res://shot_%d.png" % index)
    quit()
