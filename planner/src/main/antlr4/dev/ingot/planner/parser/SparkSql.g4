// The part of Spark SQL that Ingot runs. UnsupportedSyntax names the rest when parsing stops at it.
//
// Chains of AND, OR, joins and set operators are loops rather than recursion, so their length costs no stack.
grammar SparkSql;

options { caseInsensitive = true; }

// Statements

singleStatement
    : statement ';'* EOF
    ;

statement
    : query                                                                         # queryStatement
    | EXPLAIN kind=(EXTENDED | FORMATTED | COST | CODEGEN | ANALYZE)? query         # explain
    | SET settingText?                                                              # setSetting
    | RESET settingText?                                                            # resetSetting
    | CREATE orReplace? TEMPORARY? TABLE ifNotExists? qualifiedName
        ('(' columnDefinition (',' columnDefinition)* ')' | AS? query)              # createTable
    | CREATE orReplace? TEMPORARY? VIEW ifNotExists? qualifiedName
        (nameList? AS query | fileColumns? USING format=name OPTIONS optionList)    # createView
    | COPY ('(' query ')' | qualifiedName) TO STRING
        (WITH? '(' copyOption (',' copyOption)* ')')?                               # copy
    | insertInto query                                                              # insert
    | TRUNCATE TABLE qualifiedName                                                  # truncate
    | SHOW (TABLES | VIEWS) ((FROM | IN) database=qualifiedName)? (LIKE? pattern=STRING)? # showTables
    | SHOW COLUMNS (FROM | IN) table=qualifiedName ((FROM | IN) database=qualifiedName)? # showColumns
    | SHOW ALL? FUNCTIONS (LIKE? (pattern=STRING | name))?                          # showFunctions
    | (DESC | DESCRIBE) FUNCTION EXTENDED? function=.                               # describeFunction
    | (DESC | DESCRIBE) (TABLE? (qualifiedName | STRING) | QUERY? query)            # describeRelation
    | USE database=qualifiedName                                                    # use
    | DROP kind=(TABLE | VIEW) ifExists? qualifiedName                              # drop
    | CACHE LAZY? TABLE qualifiedName (AS? query)?                                  # cacheTable
    | UNCACHE TABLE ifExists? qualifiedName                                         # uncacheTable
    | ANALYZE TABLE qualifiedName (COMPUTE STATISTICS statisticsScope?)?            # analyzeTable
    ;

settingText      : (~';')+ ;
orReplace        : OR REPLACE ;
ifExists         : IF EXISTS ;
ifNotExists      : IF NOT EXISTS ;
columnDefinition : anyName type (NOT NULL)? (COMMENT comment=STRING)? ;
insertInto       : INSERT (INTO | OVERWRITE) TABLE? qualifiedName (nameList | BY NAME)? ;
option           : (qualifiedName | key=STRING) '='? (STRING | NUMBER | TRUE | FALSE) ;
optionList       : '(' option (',' option)* ')' ;
copyOption       : key=anyName ('='? (STRING | NUMBER | nameList | word=anyName))? ;
fileColumns      : '(' columnDefinition (',' columnDefinition)* ')' ;
statisticsScope  : NOSCAN | FOR ALL COLUMNS | FOR COLUMNS qualifiedName (',' qualifiedName)* ;

// Queries

// An INSERT after WITH is here, and not among the statements, so that telling those apart takes no long look ahead.
query
    : (WITH RECURSIVE? namedQuery (',' namedQuery)* insertInto?)?
      intersection unionOrExcept*
      partitioning?
      ((ORDER | SORT) BY sortKey (',' sortKey)*)? windowClause?
      (LIMIT (ALL | limit=expression))?
      (OFFSET offset=expression)?
    ;

namedQuery    : name nameList? (MAX RECURSION LEVEL levels=NUMBER)? AS? '(' query ')' ;
partitioning  : (DISTRIBUTE | CLUSTER) BY expression (',' expression)* ;
unionOrExcept : operator=(UNION | EXCEPT | MINUS) quantifier? intersection ;
intersection  : queryPrimary intersect* ;
intersect     : INTERSECT quantifier? queryPrimary ;
quantifier    : DISTINCT | ALL ;
sortKey       : expression (ASC | DESC)? (NULLS (FIRST | LAST))? ;

queryPrimary
    : select
    | TABLE qualifiedName
    | inlineTable
    | '(' query ')'
    ;

select
    : (FROM relation (',' relation)*)?
      SELECT ('/*+' hint (','? hint)* '*/')* quantifier? selectItem (',' selectItem)*
      (FROM relation (',' relation)* lateralView*)?
      (WHERE where=expression)?
      groupBy?
      (HAVING having=expression)?
      windowClause?
      (QUALIFY qualify=expression)?
    ;

hint       : name ('(' expression (',' expression)* ')')? ;
selectItem : star | expression (AS anyName | bareAlias | AS nameList)? ;
star       : (name '.')* '*' (EXCEPT '(' qualifiedName (',' qualifiedName)* ')')? ;

groupBy
    : GROUP BY groupingElement (',' groupingElement)* (WITH kind=(ROLLUP | CUBE) | groupingSets)?
    ;

groupingElement
    : kind=(ROLLUP | CUBE) '(' groupingElement (',' groupingElement)* ')'           # rollupOrCube
    | groupingSets                                                                  # explicitSets
    | '(' ')'                                                                       # emptySet
    | expression                                                                    # groupingKeys
    ;

groupingSets : GROUPING SETS '(' groupingElement (',' groupingElement)* ')' ;

// Windows

windowClause : WINDOW namedWindow (',' namedWindow)* ;
namedWindow  : name AS window ;
frameBound   : CURRENT ROW | (UNBOUNDED | expression) (PRECEDING | FOLLOWING) ;

window
    : name
    | '(' name ')'
    | '(' ((PARTITION | DISTRIBUTE | CLUSTER) BY expression (',' expression)*)?
      ((ORDER | SORT) BY sortKey (',' sortKey)*)?
      (unit=(ROWS | RANGE) (frameBound | BETWEEN frameBound AND frameBound))? ')'
    ;

// Relations

relation : LATERAL? relationPrimary (join | pivot | unpivot)* ;

lateralView
    : LATERAL VIEW OUTER? function=name '(' (expression (',' expression)*)? ')'
      table=bareAlias? (AS? columns+=bareAlias (',' columns+=bareAlias)*)?
    ;

join
    : NATURAL? joinType JOIN LATERAL? relationPrimary (ON expression | USING nameList)?
    ;

pivot
    : PIVOT '(' aggregates+=pivotItem (',' aggregates+=pivotItem)*
      FOR pivotColumns IN '(' pivoted+=pivotItem (',' pivoted+=pivotItem)* ')' ')' tableAlias?
    ;

unpivot
    : UNPIVOT ((INCLUDE | EXCLUDE) NULLS)? '(' (valueName=name | nameList)
      FOR label=name IN '(' unpivoted (',' unpivoted)* ')' ')' tableAlias?
    ;

pivotItem    : expression pivotAlias? ;
unpivoted    : pivotColumns pivotAlias? ;
pivotColumns : qualifiedName | '(' qualifiedName (',' qualifiedName)* ')' ;
pivotAlias   : AS anyName | bareAlias ;

joinType
    : INNER?
    | CROSS
    | (LEFT | RIGHT | FULL) OUTER?
    | LEFT? (SEMI | ANTI)
    ;

relationPrimary
    : inlineTable                                                                   # valuesRelation
    | name '(' (expression (',' expression)*)? ')' tableAlias?                      # tableFunction
    | qualifiedName sample? tableAlias?                                             # namedRelation
    | STRING (WITH optionList)? sample? tableAlias?                                 # fileRelation
    | '(' query ')' sample? tableAlias?                                             # derivedTable
    | '(' relation ')' sample? tableAlias?                                          # nestedJoin
    ;

sample
    : TABLESAMPLE '(' (minus='-'? share=NUMBER PERCENT | rows=expression ROWS | BUCKET share=NUMBER OUT OF buckets=NUMBER) ')'
      (REPEATABLE '(' seed=NUMBER ')')?
    ;

inlineTable : VALUES expression (',' expression)* tableAlias? ;
tableAlias  : (AS anyName | bareAlias) nameList? ;

// Expressions, from the loosest binding to the tightest

expression  : conjunction (OR conjunction)* ;
conjunction : negation (AND negation)* ;
negation    : (NOT | '!') negation | value predicate? ;

predicate
    : NOT? BETWEEN low=value AND high=value                                         # between
    | NOT? IN '(' query ')'                                                         # inSubquery
    | NOT? IN '(' expression (',' expression)* ')'                                  # inList
    | NOT? kind=(LIKE | ILIKE) (ANY | SOME | ALL) '(' expression (',' expression)* ')' # likeMany
    | NOT? kind=(LIKE | ILIKE | RLIKE) value (ESCAPE STRING)?                       # like
    | IS NOT? kind=(NULL | UNKNOWN | TRUE | FALSE)                                  # is
    | IS NOT? DISTINCT FROM value                                                   # isDistinct
    ;

value
    : primary                                                                       # operand
    | value '[' expression ']'                                                      # subscript
    | value '.' anyName                                                             # field
    | value '::' type                                                               # postfixCast
    | operator=('-' | '+' | '~') value                                              # unary
    | value operator=('*' | '/' | '%' | DIV) value                                  # binary
    | value operator=('+' | '-' | '||') value                                       # binary
    | value (operator='<<' | operator='>' '>' '>'?) value                           # shift
    | value operator='&' value                                                      # binary
    | value operator='^' value                                                      # binary
    | value operator='|' value                                                      # binary
    | value operator=('=' | '==' | '<=>' | '<>' | '!=' | '<' | '<=' | '>' | '>=') value # binary
    ;

primary
    : '-'? NUMBER                                                                   # number
    | STRING+                                                                       # string
    | marker                                                                        # parameter
    | word=(NULL | TRUE | FALSE)                                                    # wordLiteral
    | INTERVAL sign=('+' | '-')? STRING from=TIME_UNIT TO to=TIME_UNIT              # rangeInterval
    | INTERVAL intervalPart+                                                        # unitsInterval
    | name STRING                                                                   # typedLiteral
    | CASE subject=expression? whenClause+ (ELSE otherwise=expression)? END         # caseWhen
    | kind=(CAST | TRY_CAST) '(' expression AS type ')'                             # cast
    | EXISTS '(' query ')'                                                          # exists
    | '(' query ')'                                                                 # scalarSubquery
    | '(' namedValue (',' namedValue)* ')'                                          # parenthesized
    | STRUCT '(' (structField (',' structField)*)? ')'                              # struct
    | EXTRACT '(' (name | STRING) FROM value ')'                                    # extract
    | POSITION '(' value IN value ')'                                               # position
    | TRIM '(' side=(BOTH | LEADING | TRAILING)? characters=value? FROM text=value ')' # trim
    | name '(' (quantifier? argument (',' argument)* | argument (PLACING value)? FROM value (FOR value)?)? ')'
        (WITHIN GROUP '(' ORDER BY sortKey (',' sortKey)* ')')?
        (FILTER '(' WHERE filter=expression ')')? ((IGNORE | RESPECT) NULLS)?
      (OVER window)?                                                                # functionCall
    | qualifiedName                                                                 # column
    ;

marker       : '?' | ':' anyName ;
argument     : star | lambda | expression ;
lambda       : (name | '(' name (',' name)+ ')') '->' expression ;
namedValue   : expression (AS anyName)? ;
structField  : star | namedValue ;
whenClause   : WHEN expression THEN expression ;
intervalPart : sign=('+' | '-')? amount=(NUMBER | STRING) TIME_UNIT ;

type
    : INTERVAL TIME_UNIT (TO TIME_UNIT)?
    | ARRAY '<' type '>'
    | MAP '<' type ',' type '>'
    | STRUCT ('<' (fieldType (',' fieldType)*)? '>' | '<>')
    | name ('(' NUMBER (',' NUMBER)? ')')?
    ;

fieldType : anyName ':'? type (NOT NULL)? ;

// Names. Every keyword is in exactly one of the three classes below.

qualifiedName : name ('.' anyName)* ;
nameList      : '(' anyName (',' anyName)* ')' ;
bareAlias     : IDENTIFIER | BACKQUOTED | DOUBLE_QUOTED | freeKeyword ;
name          : IDENTIFIER | BACKQUOTED | DOUBLE_QUOTED | freeKeyword | clauseKeyword ;
anyName       : name | reservedKeyword ;

// A name anywhere.
freeKeyword
    : ALL | ANALYZE | ANY | ARRAY | ASC | BOTH | BUCKET | BY | CACHE | CAST | CLUSTER | CODEGEN | COLUMNS | COMMENT
    | COMPUTE | COPY | COST | CREATE | CUBE | CURRENT | DESC | DESCRIBE | DISTRIBUTE | DROP | EXCLUDE | EXISTS | EXPLAIN
    | EXTENDED | EXTRACT | FILTER | FIRST | FOLLOWING | FORMATTED | FUNCTION | FUNCTIONS | GROUPING | IF | IGNORE
    | INCLUDE | INSERT | INTERVAL | LAST | LAZY | LEADING | LEVEL | MAP | MAX | NAME | NOSCAN | NULLS | OF | OPTIONS
    | OUT | OVER | OVERWRITE | PARTITION | PERCENT | PLACING | POSITION | PRECEDING | QUERY | RANGE | RECURSION
    | RECURSIVE | REPEATABLE | REPLACE | RESET | RESPECT | ROLLUP | ROW | ROWS | SET | SETS | SHOW | SOME | SORT
    | STATISTICS | STRUCT | TABLES | TEMPORARY | TIME_UNIT | TO | TRAILING | TRIM | TRUNCATE | TRY_CAST | UNBOUNDED
    | UNCACHE | UNKNOWN | USE | VIEW | VIEWS | WITHIN
    ;

// A name, but an alias only after AS, since it can go on from where an alias would stand.
clauseKeyword
    : ANTI | BETWEEN | CROSS | DIV | END | ESCAPE | EXCEPT | FOR | FULL | GROUP | ILIKE | INNER | INTERSECT | INTO
    | LEFT | LIKE | LIMIT | MINUS | NATURAL | OFFSET | ORDER | OUTER | PIVOT | QUALIFY | RIGHT | RLIKE | SEMI | TABLE
    | TABLESAMPLE | UNPIVOT | VALUES | WINDOW
    ;

// A name only after AS or a dot, and in a list of columns.
reservedKeyword
    : AND | AS | CASE | DISTINCT | ELSE | FALSE | FROM | HAVING | IN | IS | JOIN | LATERAL | NOT | NULL | ON | OR
    | SELECT | THEN | TRUE | UNION | USING | WHEN | WHERE | WITH
    ;

// Tokens

ALL : 'ALL' ;                ANALYZE : 'ANALYZE' ;        AND : 'AND' ;                ANTI : 'ANTI' ;
ANY : 'ANY' ;                AS : 'AS' ;                  ASC : 'ASC' ;                BETWEEN : 'BETWEEN' ;
BOTH : 'BOTH' ;              BUCKET : 'BUCKET' ;          BY : 'BY' ;                  CACHE : 'CACHE' ;
CASE : 'CASE' ;              CAST : 'CAST' ;              CLUSTER : 'CLUSTER' ;        CODEGEN : 'CODEGEN' ;
COLUMNS : 'COLUMNS' ;        COMMENT : 'COMMENT' ;        COMPUTE : 'COMPUTE' ;        COST : 'COST' ;
CREATE : 'CREATE' ;          CROSS : 'CROSS' ;            CUBE : 'CUBE' ;              CURRENT : 'CURRENT' ;
DESC : 'DESC' ;              DESCRIBE : 'DESCRIBE' ;      DISTINCT : 'DISTINCT' ;      DISTRIBUTE : 'DISTRIBUTE' ;
DIV : 'DIV' ;                DROP : 'DROP' ;              ELSE : 'ELSE' ;              END : 'END' ;
ESCAPE : 'ESCAPE' ;          EXCEPT : 'EXCEPT' ;          EXCLUDE : 'EXCLUDE' ;        EXISTS : 'EXISTS' ;
EXPLAIN : 'EXPLAIN' ;        EXTENDED : 'EXTENDED' ;      EXTRACT : 'EXTRACT' ;        FALSE : 'FALSE' ;
FILTER : 'FILTER' ;          FIRST : 'FIRST' ;            FOLLOWING : 'FOLLOWING' ;    FOR : 'FOR' ;
FORMATTED : 'FORMATTED' ;    FROM : 'FROM' ;              FULL : 'FULL' ;              FUNCTION : 'FUNCTION' ;
FUNCTIONS : 'FUNCTIONS' ;    GROUP : 'GROUP' ;            GROUPING : 'GROUPING' ;      HAVING : 'HAVING' ;
IF : 'IF' ;                  IGNORE : 'IGNORE' ;          ILIKE : 'ILIKE' ;            IN : 'IN' ;
INCLUDE : 'INCLUDE' ;        INNER : 'INNER' ;            INSERT : 'INSERT' ;          INTERSECT : 'INTERSECT' ;
INTERVAL : 'INTERVAL' ;      INTO : 'INTO' ;              IS : 'IS' ;                  JOIN : 'JOIN' ;
LAST : 'LAST' ;              LATERAL : 'LATERAL' ;        LAZY : 'LAZY' ;              LEADING : 'LEADING' ;
LEFT : 'LEFT' ;              LEVEL : 'LEVEL' ;            LIKE : 'LIKE' ;              LIMIT : 'LIMIT' ;
MAX : 'MAX' ;                MINUS : 'MINUS' ;            NAME : 'NAME' ;              NATURAL : 'NATURAL' ;
NOSCAN : 'NOSCAN' ;          NOT : 'NOT' ;                NULL : 'NULL' ;              NULLS : 'NULLS' ;
OF : 'OF' ;                  OFFSET : 'OFFSET' ;          ON : 'ON' ;                  OPTIONS : 'OPTIONS' ;
OR : 'OR' ;                  ORDER : 'ORDER' ;            OUT : 'OUT' ;                OUTER : 'OUTER' ;
OVER : 'OVER' ;              OVERWRITE : 'OVERWRITE' ;    PARTITION : 'PARTITION' ;    PERCENT : 'PERCENT' ;
PIVOT : 'PIVOT' ;            PLACING : 'PLACING' ;        POSITION : 'POSITION' ;      PRECEDING : 'PRECEDING' ;
QUALIFY : 'QUALIFY' ;        QUERY : 'QUERY' ;            RANGE : 'RANGE' ;            RECURSION : 'RECURSION' ;
RECURSIVE : 'RECURSIVE' ;    REPEATABLE : 'REPEATABLE' ;  REPLACE : 'REPLACE' ;        RESET : 'RESET' ;
RESPECT : 'RESPECT' ;        RIGHT : 'RIGHT' ;            ROLLUP : 'ROLLUP' ;          ROW : 'ROW' ;
ROWS : 'ROWS' ;              SELECT : 'SELECT' ;          SEMI : 'SEMI' ;              SET : 'SET' ;
SETS : 'SETS' ;              SHOW : 'SHOW' ;              SOME : 'SOME' ;              SORT : 'SORT' ;
STATISTICS : 'STATISTICS' ;  TABLE : 'TABLE' ;            TABLES : 'TABLES' ;          TABLESAMPLE : 'TABLESAMPLE' ;
THEN : 'THEN' ;              TO : 'TO' ;                  TRAILING : 'TRAILING' ;      TRIM : 'TRIM' ;
TRUE : 'TRUE' ;              TRUNCATE : 'TRUNCATE' ;      TRY_CAST : 'TRY_CAST' ;      UNBOUNDED : 'UNBOUNDED' ;
UNCACHE : 'UNCACHE' ;        UNION : 'UNION' ;            UNKNOWN : 'UNKNOWN' ;        UNPIVOT : 'UNPIVOT' ;
USE : 'USE' ;                USING : 'USING' ;            VALUES : 'VALUES' ;          VIEW : 'VIEW' ;
VIEWS : 'VIEWS' ;            WHEN : 'WHEN' ;              WHERE : 'WHERE' ;            WINDOW : 'WINDOW' ;
WITH : 'WITH' ;              WITHIN : 'WITHIN' ;

ARRAY : 'ARRAY' ;            MAP : 'MAP' ;                STRUCT : 'STRUCT' ;
COPY      : 'COPY' ;
RLIKE     : 'RLIKE' | 'REGEXP' ;
TEMPORARY : 'TEMPORARY' | 'TEMP' ;
TIME_UNIT : ('YEAR' | 'MONTH' | 'WEEK' | 'DAY' | 'HOUR' | 'MINUTE' | ('MILLI' | 'MICRO')? 'SECOND') 'S'? ;

NUMBER
    : DIGITS [LSY]
    | (DIGITS ('.' DIGITS?)? | '.' DIGITS) ('E' [+-]? DIGITS)? ('D' | 'F' | 'BD')?
    ;

STRING
    : '\'' (~['\\] | '\\' . | '\'\'')* '\''
    | 'R\'' ~'\''* '\''
    | 'R"' ~'"'* '"'
    ;

DOUBLE_QUOTED : '"' (~["\\] | '\\' . | '""')* '"' ;
BACKQUOTED    : '`' (~'`' | '``')* '`' ;
IDENTIFIER options { caseInsensitive = false; } : [\p{L}0-9_]+ ;

LINE_COMMENT  : '--' ~[\r\n]* -> skip ;
COMMENT_START : '/*' ; // CommentSkippingLexer skips from here to the end of the comment
WHITESPACE    : [\p{White_Space}]+ -> skip ;

// The lexer never fails: the parser reports these, with their place.
FOREIGN_SYMBOL : '=>' | '|>' ;
UNRECOGNIZED   : . ;

fragment DIGITS : [0-9]+ ;
