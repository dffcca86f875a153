-- usage: love . WIDTH HEIGHT GREY. Draws one frame of recipe.lua into shot.png.
require("recipe")

function love.run()
    local width, height, grey = tonumber(arg[2]), tonumber(arg[3]), tonumber(arg[4]) / 255
    local canvas = love.graphics.newCanvas(width, height)
    love.load()
    canvas:renderTo(function()
        love.graphics.clear(grey, grey, grey)
        love.draw()
    end)
    local file = assert(io.open("shot.png", "wb"))
    file:write(canvas:newImageData():encode("png"):getString())
    file:close()
    return function()
        return 0
    end
end
