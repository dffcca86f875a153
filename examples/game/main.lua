-- Shows the game's strings in every language, with nothing but LÖVE's own print call.
local strings = require("strings")

local locales = { "en", "de", "ru", "ja", "ar", "hi", "th" }
local columns = { { "language", 20 }, { "start", 150 }, { "coins", 350 }, { "hint", 520 } }
local font
local tables = {}

function love.load()
    font = love.graphics.newFont("ui.fnt")
    font:setFilter("nearest")
    for row, locale in ipairs(locales) do
        tables[row] = strings.load("ui.strings." .. locale .. ".json")
    end
end

function love.draw()
    for row, entries in ipairs(tables) do
        for _, column in ipairs(columns) do
            local key, x = unpack(column)
            love.graphics.print(strings.fill(entries[key], { 42 }), font, x, 76 * row - 64)
        end
    end
end
