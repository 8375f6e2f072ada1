// Prints the milliseconds that the first and the best of some loads take: `Load pack` or `Load json`.

using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text.Json;
using System.Text.Json.Serialization;
using GameData;

const int Rounds = 10;
const int Rows = 100_000;

bool isPack = args[0] == "pack";
byte[] bytes = File.ReadAllBytes(isPack ? "generated/catalog.bytes" : "export.json");
var times = new List<double>();
for (int round = 0; round < Rounds; round++)
{
    GC.Collect();
    var clock = Stopwatch.StartNew();
    int rows = isPack
        ? Catalog.Load(bytes).Item0.Count
        : JsonSerializer.Deserialize(bytes, ExportContext.Default.Export)!.Item0.Count;
    times.Add(clock.Elapsed.TotalMilliseconds);
    Trace.Assert(rows == Rows);
}
Console.WriteLine($"{times[0]} {times.Min()}");

[JsonSourceGenerationOptions(
    PropertyNamingPolicy = JsonKnownNamingPolicy.CamelCase,
    UseStringEnumConverter = true,
    UnmappedMemberHandling = JsonUnmappedMemberHandling.Disallow)]
[JsonSerializable(typeof(Export))]
internal partial class ExportContext : JsonSerializerContext;

internal sealed class Export
{
    [JsonPropertyName("Skill")]
    public List<JsonSkill> Skill { get; set; } = [];

    [JsonPropertyName("Item0")]
    public List<JsonItem> Item0 { get; set; } = [];
}

internal sealed class JsonSkill
{
    public string? Id { get; set; }
    public int Power { get; set; }
}

internal sealed class JsonItem
{
    public int Id { get; set; }
    public int Level { get; set; }
    public int Price { get; set; }
    public int Attack { get; set; }
    public int Defense { get; set; }
    public int Health { get; set; }
    public int Stack { get; set; }
    public int Durability { get; set; }
    public float Weight { get; set; }
    public float Speed { get; set; }
    public float Range { get; set; }
    public float Chance { get; set; }
    public float Scale { get; set; }
    public string? Name { get; set; }
    public string? Description { get; set; }
    public string? Icon { get; set; }
    public string? Model { get; set; }
    public Grade Grade { get; set; }
    public Element Element { get; set; }
    public string? Skill { get; set; }
}
