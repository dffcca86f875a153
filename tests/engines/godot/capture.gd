# Draws one frame of recipe.gd into shot.png. The last three arguments are WIDTH HEIGHT GREY.
extends SceneTree

func _initialize():
    var arguments = Array(OS.get_cmdline_args())
    var grey = int(arguments.pop_back())
    var height = int(arguments.pop_back())
    var width = int(arguments.pop_back())
    VisualServer.set_default_clear_color(Color8(grey, grey, grey))

    var viewport = Viewport.new()
    viewport.size = Vector2(width, height)
    viewport.usage = Viewport.USAGE_2D
    viewport.render_target_v_flip = true
    viewport.render_target_update_mode = Viewport.UPDATE_ALWAYS
    viewport.add_child(load("res://recipe.gd").new())
    root.add_child(viewport)

    yield(self, "idle_frame")
    yield(VisualServer, "frame_post_draw")
    viewport.get_texture().get_data().save_png("res://shot.png")
    quit()
