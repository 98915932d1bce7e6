package dev.ingot.jdbc;

import dev.ingot.ResultColumn;
import java.sql.ResultSet;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// The columns that JDBC prescribes for each listing of `DatabaseMetaData`. A column without a type is a string.
enum Listing {
    TABLES(
            "TABLE_CAT, TABLE_SCHEM, TABLE_NAME, TABLE_TYPE, REMARKS, TYPE_CAT, TYPE_SCHEM, TYPE_NAME, "
                    + "SELF_REFERENCING_COL_NAME, REF_GENERATION",
            "getTables"),
    COLUMNS(
            "TABLE_CAT, TABLE_SCHEM, TABLE_NAME, COLUMN_NAME, DATA_TYPE INT, TYPE_NAME, COLUMN_SIZE INT, "
                    + "BUFFER_LENGTH INT, DECIMAL_DIGITS INT, NUM_PREC_RADIX INT, NULLABLE INT, REMARKS, COLUMN_DEF, "
                    + "SQL_DATA_TYPE INT, SQL_DATETIME_SUB INT, CHAR_OCTET_LENGTH INT, ORDINAL_POSITION INT, IS_NULLABLE, "
                    + "SCOPE_CATALOG, SCOPE_SCHEMA, SCOPE_TABLE, SOURCE_DATA_TYPE SMALLINT, IS_AUTOINCREMENT, "
                    + "IS_GENERATEDCOLUMN",
            "getColumns"),
    TABLE_TYPES("TABLE_TYPE", "getTableTypes"),
    SCHEMAS("TABLE_SCHEM, TABLE_CATALOG", "getSchemas"),
    CATALOGS("TABLE_CAT", "getCatalogs"),
    TYPES(
            "TYPE_NAME, DATA_TYPE INT, PRECISION INT, LITERAL_PREFIX, LITERAL_SUFFIX, CREATE_PARAMS, "
                    + "NULLABLE SMALLINT, CASE_SENSITIVE BOOLEAN, SEARCHABLE SMALLINT, UNSIGNED_ATTRIBUTE BOOLEAN, "
                    + "FIXED_PREC_SCALE BOOLEAN, AUTO_INCREMENT BOOLEAN, LOCAL_TYPE_NAME, MINIMUM_SCALE SMALLINT, "
                    + "MAXIMUM_SCALE SMALLINT, SQL_DATA_TYPE INT, SQL_DATETIME_SUB INT, NUM_PREC_RADIX INT",
            "getTypeInfo"),
    FUNCTIONS(
            "FUNCTION_CAT, FUNCTION_SCHEM, FUNCTION_NAME, REMARKS, FUNCTION_TYPE SMALLINT, SPECIFIC_NAME",
            "getFunctions"),
    FUNCTION_COLUMNS(
            "FUNCTION_CAT, FUNCTION_SCHEM, FUNCTION_NAME, COLUMN_NAME, COLUMN_TYPE SMALLINT, DATA_TYPE INT, "
                    + "TYPE_NAME, PRECISION INT, LENGTH INT, SCALE SMALLINT, RADIX SMALLINT, NULLABLE SMALLINT, REMARKS, "
                    + "CHAR_OCTET_LENGTH INT, ORDINAL_POSITION INT, IS_NULLABLE, SPECIFIC_NAME",
            "getFunctionColumns"),
    PROCEDURES(
            "PROCEDURE_CAT, PROCEDURE_SCHEM, PROCEDURE_NAME, RESERVED1, RESERVED2, RESERVED3, REMARKS, "
                    + "PROCEDURE_TYPE SMALLINT, SPECIFIC_NAME",
            "getProcedures"),
    PROCEDURE_COLUMNS(
            "PROCEDURE_CAT, PROCEDURE_SCHEM, PROCEDURE_NAME, COLUMN_NAME, COLUMN_TYPE SMALLINT, DATA_TYPE INT, "
                    + "TYPE_NAME, PRECISION INT, LENGTH INT, SCALE SMALLINT, RADIX SMALLINT, NULLABLE SMALLINT, REMARKS, "
                    + "COLUMN_DEF, SQL_DATA_TYPE INT, SQL_DATETIME_SUB INT, CHAR_OCTET_LENGTH INT, ORDINAL_POSITION INT, "
                    + "IS_NULLABLE, SPECIFIC_NAME",
            "getProcedureColumns"),
    TABLE_PRIVILEGES(
            "TABLE_CAT, TABLE_SCHEM, TABLE_NAME, GRANTOR, GRANTEE, PRIVILEGE, IS_GRANTABLE", "getTablePrivileges"),
    COLUMN_PRIVILEGES(
            "TABLE_CAT, TABLE_SCHEM, TABLE_NAME, COLUMN_NAME, GRANTOR, GRANTEE, PRIVILEGE, IS_GRANTABLE",
            "getColumnPrivileges"),
    ROW_IDENTIFIERS(
            "SCOPE SMALLINT, COLUMN_NAME, DATA_TYPE INT, TYPE_NAME, COLUMN_SIZE INT, BUFFER_LENGTH INT, "
                    + "DECIMAL_DIGITS SMALLINT, PSEUDO_COLUMN SMALLINT",
            "getBestRowIdentifier getVersionColumns"),
    PRIMARY_KEYS("TABLE_CAT, TABLE_SCHEM, TABLE_NAME, COLUMN_NAME, KEY_SEQ SMALLINT, PK_NAME", "getPrimaryKeys"),
    FOREIGN_KEYS(
            "PKTABLE_CAT, PKTABLE_SCHEM, PKTABLE_NAME, PKCOLUMN_NAME, FKTABLE_CAT, FKTABLE_SCHEM, FKTABLE_NAME, "
                    + "FKCOLUMN_NAME, KEY_SEQ SMALLINT, UPDATE_RULE SMALLINT, DELETE_RULE SMALLINT, FK_NAME, PK_NAME, "
                    + "DEFERRABILITY SMALLINT",
            "getImportedKeys getExportedKeys getCrossReference"),
    INDEXES(
            "TABLE_CAT, TABLE_SCHEM, TABLE_NAME, NON_UNIQUE BOOLEAN, INDEX_QUALIFIER, INDEX_NAME, "
                    + "TYPE SMALLINT, ORDINAL_POSITION SMALLINT, COLUMN_NAME, ASC_OR_DESC, CARDINALITY BIGINT, "
                    + "PAGES BIGINT, FILTER_CONDITION",
            "getIndexInfo"),
    USER_TYPES("TYPE_CAT, TYPE_SCHEM, TYPE_NAME, CLASS_NAME, DATA_TYPE INT, REMARKS, BASE_TYPE SMALLINT", "getUDTs"),
    SUPER_TYPES("TYPE_CAT, TYPE_SCHEM, TYPE_NAME, SUPERTYPE_CAT, SUPERTYPE_SCHEM, SUPERTYPE_NAME", "getSuperTypes"),
    SUPER_TABLES("TABLE_CAT, TABLE_SCHEM, TABLE_NAME, SUPERTABLE_NAME", "getSuperTables"),
    ATTRIBUTES(
            "TYPE_CAT, TYPE_SCHEM, TYPE_NAME, ATTR_NAME, DATA_TYPE INT, ATTR_TYPE_NAME, ATTR_SIZE INT, "
                    + "DECIMAL_DIGITS INT, NUM_PREC_RADIX INT, NULLABLE INT, REMARKS, ATTR_DEF, SQL_DATA_TYPE INT, "
                    + "SQL_DATETIME_SUB INT, CHAR_OCTET_LENGTH INT, ORDINAL_POSITION INT, IS_NULLABLE, SCOPE_CATALOG, "
                    + "SCOPE_SCHEMA, SCOPE_TABLE, SOURCE_DATA_TYPE SMALLINT",
            "getAttributes"),
    CLIENT_INFO("NAME, MAX_LEN INT, DEFAULT_VALUE, DESCRIPTION", "getClientInfoProperties"),
    PSEUDO_COLUMNS(
            "TABLE_CAT, TABLE_SCHEM, TABLE_NAME, COLUMN_NAME, DATA_TYPE INT, COLUMN_SIZE INT, "
                    + "DECIMAL_DIGITS INT, NUM_PREC_RADIX INT, COLUMN_USAGE, REMARKS, CHAR_OCTET_LENGTH INT, IS_NULLABLE",
            "getPseudoColumns");

    private final String columns;
    private final String methods;

    /// @param methods those of `DatabaseMetaData` that give it, with spaces between
    Listing(String columns, String methods) {
        this.columns = columns;
        this.methods = methods;
    }

    static Optional<Listing> givenBy(String method) {
        return Arrays.stream(values())
                .filter(listing -> List.of(listing.methods.split(" ", -1)).contains(method))
                .findFirst();
    }

    /// @param rows the columns past the end of a row are NULL
    ResultSet of(List<List<@Nullable Object>> rows) {
        return ListedRows.resultSet(
                Arrays.stream(columns.split(", ", -1))
                        .map(column -> column.split(" ", -1))
                        .map(words -> new ResultColumn(words[0], words.length > 1 ? words[1] : "STRING"))
                        .toList(),
                rows);
    }
}
