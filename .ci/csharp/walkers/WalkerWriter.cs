using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text.Json;

/// <summary>
/// For each compiled catalog, writes a program that reads every value through the generated types, with no
/// reflection, and gives what <c>sheetc export</c> prints.
/// </summary>
internal sealed class WalkerWriter
{
    /// <summary>A <c>Ref&lt;Table::column&gt;</c> is exported as that column. A loaded catalog knows only the row.</summary>
    private static readonly Dictionary<string, string> ReferredColumns = new()
    {
        ["Golden.Shop.Armor.Twin"] = "Code",
        ["Systems.Items.DropGroup.DropEquipKindsValue"] = "DropEquipKindsValue",
        ["Systems.Items.DropGroup.DropPartsRateValue"] = "DropPartsRateValue",
        ["Systems.Items.DropGroup.DropMiscKindsValue"] = "DropMiscKindsValue",
        ["Systems.Items.DropGroup.DropGradeValue"] = "DropGradeValue",
        ["Systems.Items.DropGroup.DropMoneyValue"] = "DropMoneyValue",
        ["Systems.Village.Recipe.Smiths"] = "Name",
    };

    /// <summary>A <c>Rows</c> is exported as the column that its rows share.</summary>
    private static readonly Dictionary<string, string> GroupColumns = new()
    {
        ["Golden.Map.Rewards"] = "Group",
        ["Systems.Treasure.Facet.Spawns"] = "Group",
        ["Names.Data.Catalog_.Load"] = "Wave",
    };

    /// <summary>The columns whose <c>System.DateTime</c> is a <c>Date</c>.</summary>
    private static readonly string[] Dates = ["Golden.Map.Opened", "Names.Data.Level.This", "Names.Data.Level_.Level.System"];

    private readonly List<string> _tables = [];
    private readonly List<string> _keys = [];
    private int _variables;

    /// <summary>The property that is being written, after the name of its class.</summary>
    private string _place = "";

    private static void Main()
    {
        new WalkerWriter().Write("Golden", typeof(Golden.Catalog));
        new WalkerWriter().Write("Systems", typeof(Systems.Catalog));
        new WalkerWriter().Write("Names", typeof(Names.Data.Catalog));
    }

    private void Write(string project, Type catalog)
    {
        AddTables(catalog, "catalog");
        File.WriteAllText($"{project}Walker.cs", $$"""
            internal static class {{project}}Walker
            {
                public static string Walk({{Docs.FullName(catalog)}} catalog) => Json.Object({{string.Join(",\n", _tables)}});

                private static string Key(object row) => row switch
                {
                    {{string.Join("\n", _keys)}}
                    _ => throw new System.ArgumentException("a row with no key"),
                };
            }
            """);
    }

    private void AddTables(Type holder, string it)
    {
        foreach (PropertyInfo property in holder.GetProperties())
        {
            if (Docs.StartsWith(property, "The tables of "))
            {
                AddTables(property.PropertyType, $"{it}.{property.Name}");
            }
            else if (Docs.StartsWith(property, "The table "))
            {
                AddTable(Docs.Name(property), property.PropertyType, $"{it}.{property.Name}");
            }
        }
    }

    private void AddTable(string path, Type table, string it)
    {
        if (IsRow(table))
        {
            _tables.Add(Member(path, Fields(table, it)));
            return;
        }
        Type row = table.BaseType!.GenericTypeArguments.Single();
        if (row.IsAbstract)
        {
            return;
        }
        _tables.Add(Member(path, $"Json.List({it}, row => {Fields(row, "row")})"));
        string[] key = Docs.Key(table)
            .Select(name => Property(Parts(row).Single(part => Docs.Name(part) == name), "it"))
            .ToArray();
        if (key.Length > 0)
        {
            string json = key.Length == 1 ? key[0] : $"Json.Array({string.Join(", ", key)})";
            _keys.Add($"{Docs.FullName(row)} it => {json},");
        }
    }

    private static bool IsRow(Type type) =>
        type.IsInterface || (type.BaseType is Type parent && (parent.Name == "Row" || IsRow(parent)));

    /// <summary>The columns or the fields of a class, the inherited ones first.</summary>
    private static IEnumerable<PropertyInfo> Parts(Type? type) => type is null ? [] : Parts(type.BaseType).Concat(
        type.GetProperties(BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.Instance)
            .Where(property => !Docs.StartsWith(property, "The rows whose ")));

    private static string Member(string name, string json) => $"({JsonSerializer.Serialize(name)}, {json})";

    private string Fields(Type type, string it) =>
        $"Json.Object({string.Join(", ", Parts(type).Select(part => Member(Docs.Name(part), Property(part, it))))})";

    private string Property(PropertyInfo property, string owner)
    {
        string outer = _place;
        _place = $"{Docs.FullName(property.DeclaringType!)}.{property.Name}";
        string json = Value(new NullabilityInfoContext().Create(property), $"{owner}.{property.Name}");
        _place = outer;
        return json;
    }

    /// <summary>An expression for the JSON of the expression <paramref name="it"/>.</summary>
    private string Value(NullabilityInfo info, string it)
    {
        Type type = Nullable.GetUnderlyingType(info.Type) ?? info.Type;
        if (info.ReadState != NullabilityState.Nullable)
        {
            return Present(type, info.GenericTypeArguments, it);
        }
        string value = NewVariable();
        return $"({it} is {{ }} {value} ? {Present(type, info.GenericTypeArguments, value)} : \"null\")";
    }

    private string Present(Type type, NullabilityInfo[] arguments, string it) => type switch
    {
        { Name: "ReadOnlyList`1" } when IsGroup(arguments[0].Type) => Group(arguments[0].Type, it),
        { Name: "ReadOnlyList`1" } => $"Json.List({it}, {Lambda(arguments[0])})",
        { Name: "ReadOnlyMap`2" } => $"Json.Map({it}, {Lambda(arguments[0])}, {Lambda(arguments[1])})",
        { IsEnum: true } => $"Json.Of({Docs.FullName(type).TrimEnd('_')}Info.Name({it}))",
        { Namespace: "System" } => Dates.Contains(_place) ? $"Json.Date({it})" : $"Json.Of({it})",
        _ when IsRow(type) => Reference(type, it),
        { IsAbstract: true } => $"({it} switch {{ {string.Concat(type.GetNestedTypes().Select(Variant))} _ => \"\" }})",
        _ => Fields(type, it),
    };

    private bool IsGroup(Type element) => IsRow(element) && GroupColumns.ContainsKey(_place);

    private string Group(Type row, string it) => Property(row.GetProperty(GroupColumns[_place])!, $"{it}[0]");

    private string Reference(Type row, string it) =>
        ReferredColumns.TryGetValue(_place, out string? column) ? Property(row.GetProperty(column)!, it) : $"Key({it})";

    private string Variant(Type variant)
    {
        string it = NewVariable();
        string content = Parts(variant).ToArray() switch
        {
            [] => "\"null\"",
            [var payload] when Docs.StartsWith(payload, "The cell's value") => Property(payload, it),
            _ => Fields(variant, it),
        };
        return $"{Docs.FullName(variant)} {it} => Json.Object({Member(Docs.Name(variant), content)}),";
    }

    private string Lambda(NullabilityInfo info)
    {
        string it = NewVariable();
        return $"{it} => {Value(info, it)}";
    }

    private string NewVariable() => $"v{_variables++}";
}
