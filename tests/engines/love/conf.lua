function love.conf(settings)
    settings.modules.audio = false
    settings.modules.sound = false
    settings.modules.joystick = false
end

-- The default handler shows the error in the window and waits.
function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    os.exit(1)
end
