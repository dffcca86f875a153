-- Fills in the strings of a shaped atlas, and selects their variants. See docs/shaped.md.
local strings = {}

local MAX_VALUE_DEPTH = 4
local UNARY_PRECEDENCE = 7
local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }

-- Returns the JSON value at `position`, and the position after it. A null becomes false.
local function decode_value(json, position)
    local first, start = json:match("^[%s,:]*(.)()", position)
    if first == "{" or first == "[" then
        local container, key = {}
        while not json:find("^%s*[%]}]", start) do
            if first == "{" then
                key, start = decode_value(json, start)
            else
                key = #container + 1
            end
            container[key], start = decode_value(json, start)
        end
        return container, json:match("[%]}]()", start)
    elseif first == '"' then
        local finish = json:find('["\\]', start)
        while json:sub(finish, finish) == "\\" do
            finish = json:find('["\\]', finish + 2)
        end
        local text = json:sub(start, finish - 1):gsub("\\(.)", function(letter)
            return ESCAPES[letter] or letter
        end)
        return text, finish + 1
    end
    local word, finish = json:match("^([-+.%w]+)()", start - 1)
    return tonumber(word) or word == "true", finish
end

-- LÖVE has no JSON reader. This one takes what texbake writes, which is always valid.
function strings.decode(json)
    return (decode_value(json, 1))
end

-- Reads ui.strings.LOCALE.json or ui.messages.LOCALE.json.
function strings.load(file)
    return strings.decode((love.filesystem.read(file)))
end

-- The binary operators of a plural rule, with their precedence.
local OPERATORS = {
    ["||"] = { 1, function(a, b) return a ~= 0 or b ~= 0 end },
    ["&&"] = { 2, function(a, b) return a ~= 0 and b ~= 0 end },
    ["=="] = { 3, function(a, b) return a == b end },
    ["!="] = { 3, function(a, b) return a ~= b end },
    ["<"] = { 4, function(a, b) return a < b end },
    ["<="] = { 4, function(a, b) return a <= b end },
    [">"] = { 4, function(a, b) return a > b end },
    [">="] = { 4, function(a, b) return a >= b end },
    ["+"] = { 5, function(a, b) return a + b end },
    ["-"] = { 5, function(a, b) return a - b end },
    ["*"] = { 6, function(a, b) return a * b end },
    ["/"] = { 6, function(a, b) return b ~= 0 and math.floor(a / b) end },
    ["%"] = { 6, function(a, b) return b ~= 0 and a % b end },
}

local function to_integer(result)
    return result == true and 1 or result or 0
end

-- Keeps the last 14 digits of a larger number, and keeps it large, so that a double is exact.
local function parse_digits(digits)
    local number = tonumber(digits) or 0
    return number < 1e14 and number or 1e14 + tonumber(digits:sub(-14))
end

-- Returns the text of a plain decimal number less `offset`, or nil for any other text.
local function subtract_offset(text, offset)
    local sign, integer, fraction = (text or ""):match("^(%-?)(%d+)(.*)$")
    if not integer or not (fraction == "" or fraction:find("^%.%d+$")) then
        return nil
    elseif not offset then
        return text
    end
    return ("%.0f%s"):format((sign == "" and 1 or -1) * parse_digits(integer) - offset, fraction)
end

-- select_form("n==1&&v==0?1:5", "1.0") evaluates a plural rule for a plain decimal number.
function strings.select_form(rule, number)
    local integer, fraction = tostring(number):match("(%d+)%.?(%d*)")
    local operands = {
        n = parse_digits(integer),
        v = #fraction,
        f = parse_digits(fraction),
        t = parse_digits((fraction:gsub("0+$", ""))),
    }
    local token
    local position = 1

    local function take_token()
        local taken = token
        position = rule:match("^%s*()", position)
        local pair = rule:sub(position, position + 1)
        token = rule:match("^%d+", position) or OPERATORS[pair] and pair or pair:sub(1, 1)
        position = position + #token
        return taken
    end

    local read_expression

    local function read_operand()
        local first = take_token()
        if first == "!" then
            return to_integer(read_expression(UNARY_PRECEDENCE) == 0)
        elseif first ~= "(" then
            return operands[first] or parse_digits(first)
        end
        local value = read_expression(0)
        take_token()
        return value
    end

    function read_expression(min_precedence)
        local value = read_operand()
        while OPERATORS[token] and OPERATORS[token][1] >= min_precedence do
            local operator = OPERATORS[take_token()]
            value = to_integer(operator[2](value, read_expression(operator[1] + 1)))
        end
        if min_precedence > 0 or token ~= "?" then
            return value
        end
        take_token()
        local if_true = read_expression(0)
        take_token()
        local if_false = read_expression(0)
        return value ~= 0 and if_true or if_false
    end

    take_token()
    return read_expression(0)
end

local function find_value(values, name)
    return values[tostring(name)] or values[tonumber(name) or name]
end

local function get_selector_text(value)
    if type(value) == "table" then
        value = value.number or value.text
    end
    return value and tostring(value)
end

local function matches_key(selector, key, values)
    local text = get_selector_text(find_value(values, selector.argument))
    if not key or not selector.plural_rule then
        return not key or key == text
    end
    local number = subtract_offset(text, selector.offset)
    if number and type(key) == "number" then
        return key == strings.select_form(selector.plural_rule, number)
    end
    return number and tonumber(key) == tonumber(text)
end

local function select_variant(messages, key, values)
    local entry = messages.strings[key]
    for _, variant in ipairs(entry.variants or {}) do
        local is_match = true
        for index, selector in ipairs(entry.selectors) do
            is_match = is_match and matches_key(selector, variant.keys[index], values)
        end
        if is_match then
            return variant.string == key and entry or select_variant(messages, variant.string, values)
        end
    end
    return entry
end

local function format_value(value, offset, messages, depth)
    local text = offset and subtract_offset(get_selector_text(value), offset) or value
    if type(text) == "table" then
        text = text.text
    end
    if text then
        return tostring(text):match("[^\n]*")
    elseif not (value and value.key) or depth == MAX_VALUE_DEPTH then
        return ""
    end
    local texts = {}
    for index, line in ipairs(strings.lay_out(messages, value.key, value.values, depth + 1)) do
        table.insert(texts, messages.right_to_left and 1 or index, line.text)
    end
    return table.concat(texts, " ")
end

-- Applies a printf conversion's width and precision to a number, or to a plain text.
local function apply_conversion(value, flags, specifier)
    local format = "%" .. flags:gsub("[I',]", "")
    if type(value) == "number" and specifier:find("[diouxXeEfgGc]") then
        return (format .. specifier):format(value)
    end
    return type(value) == "string" and specifier == "s" and (format .. "s"):format(value) or value
end

-- fill(text, { 3, "Ada", hero = "Bo" }) gives values for %d, %2$s and {hero}.
function strings.fill(text, values, messages, depth)
    local count = 0
    -- Each match is a placeholder and the text after it, so no value is searched for placeholders.
    local filled = text:gsub("{+[^{}]*}+", function(braces)
        return (braces:gsub("%%", ""))
    end):gsub("[%%{]{*[^%%{]*", function(part)
        local name, options, rest = part:match("^{+ *([^{}:,!#]*[^{}:,!# ])([^{}]*)}+(.*)")
        if name then
            local offset = tonumber(options:match("^#(%d+)") or "")
            return format_value(find_value(values, name), offset, messages, depth or 0) .. rest
        end
        name, rest = part:match("^%%(%d+)%$(.*)")
        if not name then
            name, rest = part:match("^%%%((.-)%)(.*)")
        end
        if not name then
            count = count + 1
            name, rest = count, part:sub(2)
        end
        local flags, specifier, suffix = rest:match("^([-+#.,' I%d]*)[hlLqjzt]*([%a@])(.*)")
        local value = apply_conversion(find_value(values, name), flags, specifier)
        return format_value(value, nil, messages, depth or 0) .. suffix
    end)
    return filled
end

-- Returns the lines of a string of ui.messages.LOCALE.json, as { text, anchor, align_factor }.
-- A value is a number, a text, { text = , number = }, or { key = , values = } for another string.
function strings.lay_out(messages, key, values, depth)
    local entry = select_variant(messages, key, values or {})
    local next_text = (strings.fill(entry.text, values or {}, messages, depth) .. "\n"):gmatch("(.-)\n")
    local lines = {}
    for index, line in ipairs(entry.lines) do
        lines[index] = { text = next_text(), anchor = line.anchor, align_factor = line.align_factor }
    end
    return lines
end

return strings
