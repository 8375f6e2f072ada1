using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Numerics;
using System.Text.Json;

/// <summary>Writes values as <c>sheetc export</c> does, and compares JSON by its values.</summary>
internal static class Json
{
    public static string Of(bool value) => value ? "true" : "false";

    public static string Of(string value) => JsonSerializer.Serialize(value);

    public static string Of<T>(T value)
        where T : INumber<T> => value.ToString(null, CultureInfo.InvariantCulture);

    public static string Of(TimeSpan value) => Of((decimal)value.Ticks / TimeSpan.TicksPerSecond);

    public static string Of(DateTime value) => Of(value.ToString(value.Millisecond == 0 ? "s" : "yyyy-MM-ddTHH:mm:ss.fff"));

    public static string Date(DateTime value) => Of(value.ToString("yyyy-MM-dd"));

    public static string Array(params string[] elements) => $"[{string.Join(", ", elements)}]";

    public static string List<T>(IEnumerable<T> values, Func<T, string> write) => Array(values.Select(write).ToArray());

    public static string Object(params (string Name, string Json)[] members) =>
        $"{{{string.Join(", ", members.Select(member => $"{Of(member.Name)}: {member.Json}"))}}}";

    public static string Map<TKey, TValue>(
        IReadOnlyDictionary<TKey, TValue> map, Func<TKey, string> writeKey, Func<TValue, string> writeValue) =>
        Object(map.Select(entry => (Parse(writeKey(entry.Key)).ToString(), writeValue(entry.Value))).ToArray());

    /// <summary>A line for each value, with the way to it. Only the order of the tables is ignored.</summary>
    public static string[] Lines(string json) => Parse(json).EnumerateObject()
        .OrderBy(table => table.Name, StringComparer.Ordinal)
        .SelectMany(table => Lines(table.Name, table.Value))
        .ToArray();

    private static JsonElement Parse(string json) => JsonDocument.Parse(json).RootElement;

    private static IEnumerable<string> Lines(string path, JsonElement value) => value.ValueKind switch
    {
        JsonValueKind.Object => value.EnumerateObject().SelectMany(it => Lines($"{path}.{it.Name}", it.Value)).Append(path),
        JsonValueKind.Array => value.EnumerateArray().SelectMany((it, at) => Lines($"{path}[{at}]", it)).Append(path),
        JsonValueKind.Number => [$"{path} = {Number(value)}"],
        _ => [$"{path} = {value.ValueKind} {value}"],
    };

    /// <summary>A double would hide a lost digit, and a decimal cannot hold every float.</summary>
    private static string Number(JsonElement number) =>
        number.TryGetDecimal(out decimal exact) && exact != 0 ? exact.ToString("G29") : Of(number.GetDouble());
}
